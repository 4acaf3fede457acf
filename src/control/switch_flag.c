#include "control/switch_flag.h"

#include <stdatomic.h>

#include "desktop/desktop.h"

static _Atomic uint64_t stops;
// Set from the stop until the desktop has recorded it.
static atomic_bool unrecorded;

bool switch_is_stopped(void) {
    return unrecorded || desktop->stop.flag_is_set();
}

uint64_t switch_stop_count(void) {
    return stops;
}

void switch_flag_raise(void) {
    unrecorded = true;
    stops++;
}

bool switch_flag_record(bool stopped, struct error *error) {
    bool recorded = desktop->stop.flag_write(stopped, error);
    unrecorded = stopped && !recorded;
    return recorded;
}
