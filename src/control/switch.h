// The stop switch. May be called from any thread.
#pragma once

#include "control/switch_flag.h"

// Ends what is under way and refuses all that follows. Takes effect here even if it fails.
bool switch_stop(struct error *error);
// Only ever for a person.
bool switch_resume(struct error *error);
// Stops if an agent is active.
void switch_on_stop_key(void);
// True at most once a minute: whether a stopped call may ask the person to resume.
bool switch_may_offer_resume(void);
