#include "base/stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "base/win32/system.h"
#include "base/win32/security.h"

enum { PIPE_BUFFER = 256 * 1024, PATH_SIZE = 257, BUSY_WAIT_MS = 1000 };

// Pipes are overlapped, because a blocking read would hold up a write on the same handle.
struct stream {
    // NULL for the standard streams.
    HANDLE pipe;
    HANDLE read_done, write_done, interrupted;
};

struct listener {
    char path[PATH_SIZE];
    SECURITY_ATTRIBUTES security;
    // A named object that exists for as long as this listens.
    HANDLE claim;
    // The instance that the next client gets. There always is one, so nobody can slip in.
    HANDLE waiting;
    HANDLE connected, closed;
    // Held while `waiting` is in use.
    struct mutex lock;
};

static HANDLE create_event(void) {
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!event)
        abort();
    return event;
}

static bool is_set(HANDLE event) {
    return WaitForSingleObject(event, 0) == WAIT_OBJECT_0;
}

// Sees an overlapped call, which returned `done`, to its end, or cancels it once `cancel` is set.
static bool complete(HANDLE pipe, BOOL done, OVERLAPPED *call, HANDLE cancel, DWORD *count) {
    if (!done && GetLastError() != ERROR_IO_PENDING)
        return false;
    HANDLE events[] = {call->hEvent, cancel};
    if (!done && WaitForMultipleObjects(2, events, FALSE, INFINITE) != WAIT_OBJECT_0)
        CancelIoEx(pipe, call);
    return GetOverlappedResult(pipe, call, count, TRUE);
}

struct stream *stream_stdio(void) {
    static struct stream stdio;
    return &stdio;
}

// Reading nothing is the end of a file, but from an open pipe it is only the host's empty write.
static DWORD read_standard_input(void *bytes, DWORD size) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    for (DWORD got; ReadFile(input, bytes, size, &got, NULL);)
        if (got > 0 || !PeekNamedPipe(input, NULL, 0, NULL, NULL, NULL))
            return got;
    return 0;
}

size_t stream_read(struct stream *stream, void *bytes, size_t size) {
    DWORD wanted = (DWORD)MIN_OF(size, (size_t)PIPE_BUFFER), got = 0;
    if (!stream->pipe)
        return read_standard_input(bytes, wanted);
    if (is_set(stream->interrupted))
        return 0;
    OVERLAPPED call = {.hEvent = stream->read_done};
    BOOL done = ReadFile(stream->pipe, bytes, wanted, NULL, &call);
    return complete(stream->pipe, done, &call, stream->interrupted, &got) ? got : 0;
}

static bool write_some(struct stream *stream, const void *bytes, DWORD size, DWORD *put) {
    if (!stream->pipe)
        return WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, size, put, NULL);
    if (is_set(stream->interrupted))
        return false;
    OVERLAPPED call = {.hEvent = stream->write_done};
    BOOL done = WriteFile(stream->pipe, bytes, size, NULL, &call);
    return complete(stream->pipe, done, &call, stream->interrupted, put);
}

bool stream_write(struct stream *stream, const void *bytes, size_t size) {
    const char *next = bytes;
    for (DWORD put; size > 0; next += put, size -= put)
        if (!write_some(stream, next, (DWORD)MIN_OF(size, (size_t)PIPE_BUFFER), &put))
            return false;
    return true;
}

void stream_interrupt(struct stream *stream) {
    if (stream->pipe)
        SetEvent(stream->interrupted);
}

void stream_destroy(struct stream *stream) {
    if (!stream)
        return;
    CloseHandle(stream->pipe);
    CloseHandle(stream->read_done);
    CloseHandle(stream->write_done);
    CloseHandle(stream->interrupted);
    free(stream);
}

// Pipe names are shared by all users and sessions of a machine.
static bool locate(const char *name, char path[PATH_SIZE], struct error *error) {
    struct account self;
    DWORD session;
    if (!security_read_account(GetCurrentProcessId(), &self) ||
        !ProcessIdToSessionId(GetCurrentProcessId(), &session))
        return FAIL_SYSTEM(error, ERR_DESKTOP_UNAVAILABLE, GetLastError(),
                           "cannot tell which user this is");
    error->code = ERR_NONE;
    return snprintf(path, PATH_SIZE, "\\\\.\\pipe\\deskhand-%s-%lu-%s", self.user, session, name) <
               PATH_SIZE ||
           FAIL(error, ERR_DESKTOP_UNAVAILABLE, "the desktop's name is too long: %s", name);
}

static struct stream *adopt_if_ours(HANDLE pipe, BOOL(WINAPI *find_peer)(HANDLE, ULONG *)) {
    ULONG pid;
    struct account self, peer;
    if (!find_peer(pipe, &pid) || !security_read_account(pid, &peer) ||
        !security_read_account(GetCurrentProcessId(), &self) || strcmp(peer.user, self.user) != 0) {
        CloseHandle(pipe);
        return NULL;
    }
    struct stream *stream = memory_alloc(sizeof *stream);
    *stream = (struct stream){pipe, create_event(), create_event(), create_event()};
    return stream;
}

struct stream *stream_connect(const char *name, struct error *error) {
    char path[PATH_SIZE];
    if (!locate(name, path, error))
        return NULL;
    int64_t deadline = clock_now() + BUSY_WAIT_MS;
    HANDLE pipe;
    // Identification only, so that whoever holds the name cannot act as us.
    while (
        (pipe = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING,
                            FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION,
                            NULL)) == INVALID_HANDLE_VALUE) {
        DWORD cause = GetLastError();
        if (cause == ERROR_ACCESS_DENIED)
            error_set(error, ERR_DESKTOP_UNAVAILABLE,
                      "a deskhand with more privilege owns this desktop; close the program that "
                      "runs it as administrator and wait two minutes");
        else if (cause != ERROR_PIPE_BUSY && cause != ERROR_FILE_NOT_FOUND)
            system_error_set(error, ERR_DESKTOP_UNAVAILABLE, cause, "cannot connect to %s", path);
        // A name that stays busy belongs to a listener that has closed and is about to end.
        if (cause != ERROR_PIPE_BUSY || clock_left(deadline) == 0)
            return NULL;
        WaitNamedPipeA(path, 20);
    }
    struct stream *stream = adopt_if_ours(pipe, GetNamedPipeServerProcessId);
    if (!stream)
        error_set(error, ERR_DESKTOP_UNAVAILABLE, "%s is not served by this user", path);
    return stream;
}

static HANDLE create_instance(struct listener *listener, DWORD flags) {
    HANDLE pipe =
        CreateNamedPipeA(listener->path, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                         PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                         PIPE_BUFFER, PIPE_BUFFER, 0, &listener->security);
    return pipe == INVALID_HANDLE_VALUE ? NULL : pipe;
}

// Not every system honours the first-instance flag, so an event settles who listens.
static bool claim(struct listener *listener) {
    SetLastError(ERROR_SUCCESS);
    listener->claim = CreateEventA(NULL, TRUE, FALSE, text_base_name(listener->path));
    if (!listener->claim || GetLastError() == ERROR_ALREADY_EXISTS)
        return false;
    if (security_make_private(PRIVATE_PIPE, &listener->security))
        listener->waiting = create_instance(listener, FILE_FLAG_FIRST_PIPE_INSTANCE);
    return listener->waiting != NULL;
}

struct listener *listener_create(const char *name, struct error *error) {
    struct listener *listener = memory_alloc(sizeof *listener);
    if (!locate(name, listener->path, error))
        goto fail;
    if (!claim(listener)) {
        // Both mean that the name is taken.
        if (GetLastError() != ERROR_ALREADY_EXISTS && GetLastError() != ERROR_ACCESS_DENIED)
            system_error_set(error, ERR_DESKTOP_UNAVAILABLE, GetLastError(), "cannot listen at %s",
                             listener->path);
        goto fail;
    }
    listener->connected = create_event();
    listener->closed = create_event();
    return listener;
fail:
    if (listener->claim)
        CloseHandle(listener->claim);
    LocalFree(listener->security.lpSecurityDescriptor);
    free(listener);
    return NULL;
}

static struct stream *accept_one(struct listener *listener) {
    HANDLE pipe = listener->waiting;
    OVERLAPPED call = {.hEvent = listener->connected};
    DWORD unused;
    BOOL done = ConnectNamedPipe(pipe, &call);
    // A client may have come before the call, and may even have written and left.
    bool early =
        !done && (GetLastError() == ERROR_PIPE_CONNECTED || GetLastError() == ERROR_NO_DATA);
    HANDLE next = NULL;
    if (early || complete(pipe, done, &call, listener->closed, &unused))
        next = create_instance(listener, 0);
    if (!next) {
        DisconnectNamedPipe(pipe);
        WaitForSingleObject(listener->closed, 10);
        return NULL;
    }
    listener->waiting = next;
    return adopt_if_ours(pipe, GetNamedPipeClientProcessId);
}

struct stream *listener_accept(struct listener *listener) {
    struct stream *stream = NULL;
    mutex_lock(&listener->lock);
    while (!stream && !is_set(listener->closed))
        stream = accept_one(listener);
    mutex_unlock(&listener->lock);
    return stream;
}

void listener_close(struct listener *listener) {
    SetEvent(listener->closed);
    mutex_lock(&listener->lock);
    if (listener->waiting) {
        CloseHandle(listener->waiting);
        CloseHandle(listener->claim);
    }
    listener->waiting = NULL;
    mutex_unlock(&listener->lock);
}
