// The desktop's one queue. Whoever is at its head has the desktop, and all state in observe/.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "base/error.h"

struct ticket {
    struct ticket *next;
    int64_t deadline;
    atomic_bool cancelled;
    bool in_line;
    // How many stops there had been when it was issued.
    uint64_t stops;
};

void ticket_init(struct ticket *ticket, int64_t deadline);
// From any thread.
void ticket_cancel(struct ticket *ticket);
// Whether the call may go on: not cancelled, out of time, or stopped.
bool ticket_check(struct ticket *ticket, struct error *error);
// Waits, but no longer than the call may go on.
bool ticket_sleep(struct ticket *ticket, int milliseconds, struct error *error);

// Takes a place without waiting, so that a client's calls keep their order.
void queue_join(struct ticket *ticket);
// Waits to reach the head, joining first if need be. On failure the place is given up.
bool queue_wait(struct ticket *ticket, struct error *error);
// Lets others have the desktop for a while, and waits for it again.
bool queue_rest(struct ticket *ticket, int milliseconds, struct error *error);
// Waits to reach the head whatever has happened, for tidying up.
void queue_hold(struct ticket *ticket);
bool queue_is_held_by(const struct ticket *ticket);
// Does nothing if it has no place.
void queue_leave(struct ticket *ticket);
// Makes every waiting call look at the stop switch.
void queue_wake_all(void);
