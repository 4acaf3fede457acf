// The stop switch. Its state is kept by the desktop, so that it outlives every process of ours.
// May be called from any thread.
#pragma once

#include <stdint.h>

#include "base/error.h"

// Ends what is under way and refuses all that follows. Takes effect here even if it fails.
bool switch_stop(struct error *error);
// Only ever for a person.
bool switch_resume(struct error *error);
bool switch_is_stopped(void);
// Rises with each stop, so that what began before one stays ended after a resume.
uint64_t switch_stop_count(void);
// True at most once a minute: whether a stopped call may ask the person to resume.
bool switch_may_offer_resume(void);
