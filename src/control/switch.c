#include "control/switch.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "control/activity.h"
#include "control/queue.h"
#include "desktop/desktop.h"

enum { OFFER_INTERVAL_MS = 60 * 1000 };

static _Atomic uint64_t stops;
// Set from the stop until the desktop has recorded it.
static atomic_bool unrecorded;
static _Atomic int64_t next_offer;

bool switch_stop(struct error *error) {
    unrecorded = true;
    stops++;
    queue_wake_all();
    activity_end_all();
    if (!desktop->stop.flag_write(true, error))
        return false;
    unrecorded = false;
    return true;
}

bool switch_resume(struct error *error) {
    unrecorded = false;
    return desktop->stop.flag_write(false, error);
}

bool switch_is_stopped(void) {
    return unrecorded || desktop->stop.flag_is_set();
}

uint64_t switch_stop_count(void) {
    return stops;
}

bool switch_may_offer_resume(void) {
    int64_t due = next_offer, now = clock_now();
    return now >= due && atomic_compare_exchange_strong(&next_offer, &due, now + OFFER_INTERVAL_MS);
}
