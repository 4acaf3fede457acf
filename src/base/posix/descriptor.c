#include "base/posix/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"

bool descriptor_write_all(int descriptor, const void *bytes, size_t size) {
    for (const char *at = bytes; size > 0;) {
        ssize_t written = write(descriptor, at, size);
        if (written >= 0) {
            at += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            // A host may hand us a non-blocking pipe.
            poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool descriptor_wait_readable(int descriptor, int64_t deadline) {
    int ready;
    do
        ready = poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, clock_left(deadline));
    while (ready < 0 && errno == EINTR);
    return ready > 0;
}
