// Whether the desktop is stopped. That is kept by the desktop, so that it outlives every process of
// ours. May be called from any thread.
#pragma once

#include <stdint.h>

#include "base/error.h"

bool switch_is_stopped(void);
// Rises with each stop, so that what began before one stays ended after a resume.
uint64_t switch_stop_count(void);

// For switch.c. A stop holds in this process from the first, and for all once it is recorded.
void switch_flag_raise(void);
bool switch_flag_record(bool stopped, struct error *error);
