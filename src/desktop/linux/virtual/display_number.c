#include "desktop/linux/virtual/display_number.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"

// Far from the low numbers, which people's own sessions expect to get.
enum { FIRST = 200, LAST = 9999 };

static struct {
    int number;
    bool held;
    char lock[32], socket[32];
} claim = {FIRST - 1};

void display_number_release(void) {
    if (!claim.held)
        return;
    // A server that had to be killed leaves its socket behind.
    unlink(claim.socket);
    unlink(claim.lock);
    claim.held = false;
}

// By X's own lock file, which other servers and xvfb-run respect. Not every server makes one.
bool display_number_claim_next(int *number, struct error *error) {
    display_number_release();
    while (!claim.held && ++claim.number <= LAST) {
        snprintf(claim.lock, sizeof claim.lock, "/tmp/.X%d-lock", claim.number);
        snprintf(claim.socket, sizeof claim.socket, "/tmp/.X11-unix/X%d", claim.number);
        if (file_size(claim.socket) >= 0)
            continue;
        int lock = open(claim.lock, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0444);
        if (lock < 0 && errno != EEXIST)
            return FAIL(error, ERR_DESKTOP_UNAVAILABLE, "cannot create %s: %s", claim.lock,
                        strerror(errno));
        claim.held = lock >= 0;
        if (claim.held) {
            dprintf(lock, "%10d\n", (int)getpid());
            close(lock);
        }
    }
    *number = claim.number;
    return claim.held || FAIL(error, ERR_DESKTOP_UNAVAILABLE, "no X display number is free");
}
