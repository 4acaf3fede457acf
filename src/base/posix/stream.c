#include "base/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/posix/descriptor.h"
#include "base/thread.h"

struct stream {
    int in, out;
};

struct listener {
    int socket;
    struct sockaddr_un address;
    atomic_bool closed;
};

struct stream *stream_stdio(void) {
    static struct stream stdio = {STDIN_FILENO, STDOUT_FILENO};
    return &stdio;
}

size_t stream_read(struct stream *stream, void *bytes, size_t size) {
    for (;;) {
        ssize_t got = read(stream->in, bytes, size);
        if (got >= 0)
            return (size_t)got;
        if (errno == EAGAIN)
            descriptor_wait_readable(stream->in, NO_DEADLINE);
        else if (errno != EINTR)
            return 0;
    }
}

bool stream_write(struct stream *stream, const void *bytes, size_t size) {
    return descriptor_write_all(stream->out, bytes, size);
}

void stream_interrupt(struct stream *stream) {
    shutdown(stream->in, SHUT_RDWR);
}

void stream_destroy(struct stream *stream) {
    if (stream)
        close(stream->in);
    free(stream);
}

// The folder is fixed, as X11's own is, because hosts strip XDG_RUNTIME_DIR and TMPDIR.
static bool locate(const char *name, struct sockaddr_un *address, struct error *error) {
    char folder[40];
    snprintf(folder, sizeof folder, "/tmp/deskhand-%u", (unsigned)getuid());
    struct stat status;
    mkdir(folder, 0700);
    if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid() ||
        (status.st_mode & 077) != 0)
        return FAIL(error, ERR_DESKTOP_UNAVAILABLE,
                    "%s must be a folder that only you can open; remove it", folder);
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    int length = snprintf(address->sun_path, sizeof address->sun_path, "%s/%s", folder, name);
    return (size_t)length < sizeof address->sun_path ||
           FAIL(error, ERR_DESKTOP_UNAVAILABLE, "the desktop's name is too long: %s", name);
}

static struct stream *adopt_if_ours(int socket) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != getuid()) {
        close(socket);
        return NULL;
    }
    struct stream *stream = memory_alloc(sizeof *stream);
    *stream = (struct stream){socket, socket};
    return stream;
}

struct stream *stream_connect(const char *name, struct error *error) {
    struct sockaddr_un address;
    if (!locate(name, &address, error))
        return NULL;
    error->code = ERR_NONE;
    int link = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (link >= 0 && connect(link, (struct sockaddr *)&address, sizeof address) == 0)
        return adopt_if_ours(link);
    if (errno != ENOENT && errno != ECONNREFUSED)
        error_set(error, ERR_DESKTOP_UNAVAILABLE, "cannot connect to %s: %s", address.sun_path,
                  strerror(errno));
    if (link >= 0)
        close(link);
    return NULL;
}

// Takes the name unless somebody answers there. The caller holds the folder's lock.
static bool claim(const char *name, struct listener *listener, struct error *error) {
    struct stream *other = stream_connect(name, error);
    stream_destroy(other);
    if (other || error->code != ERR_NONE)
        return false;
    const char *path = listener->address.sun_path;
    unlink(path);
    listener->socket = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener->socket < 0 ||
        bind(listener->socket, (struct sockaddr *)&listener->address, sizeof listener->address) ||
        chmod(path, 0600) || listen(listener->socket, SOMAXCONN))
        return FAIL(error, ERR_DESKTOP_UNAVAILABLE, "cannot listen at %s: %s", path,
                    strerror(errno));
    return true;
}

struct listener *listener_create(const char *name, struct error *error) {
    struct listener *listener = memory_alloc(sizeof *listener);
    bool claimed = false;
    if (locate(name, &listener->address, error)) {
        char *folder = memory_strdup(listener->address.sun_path);
        folder[strlen(folder) - strlen(name)] = '\0';
        int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        free(folder);
        flock(lock, LOCK_EX);
        claimed = claim(name, listener, error);
        close(lock);
    }
    if (claimed)
        return listener;
    free(listener);
    return NULL;
}

struct stream *listener_accept(struct listener *listener) {
    while (!listener->closed) {
        int link = accept4(listener->socket, NULL, NULL, SOCK_CLOEXEC);
        struct stream *stream = link >= 0 ? adopt_if_ours(link) : NULL;
        if (stream)
            return stream;
        if (link < 0 && (errno == EMFILE || errno == ENFILE))
            clock_sleep(100);
    }
    return NULL;
}

void listener_close(struct listener *listener) {
    if (atomic_exchange(&listener->closed, true))
        return;
    // Unlinked while it still answers, so that this can never remove a successor's socket.
    unlink(listener->address.sun_path);
    shutdown(listener->socket, SHUT_RDWR);
}
