// The checks that stand between an observation and input. Each fails with nothing sent.
#pragma once

#include "act/action.h"

// The same window, at the same size, with no dialog that the observation did not show.
bool guard_layout(struct action *action);
// All that `action->needs` asks for, in order. It activates the window if that is needed.
bool guard_needs(struct action *action);

// For a verb that falls back from accessibility to real input: adds a need, and checks again.
bool guard_also(struct action *action, enum need need);
// Waits, and then makes all the checks again.
bool guard_after_wait(struct action *action, int milliseconds);
// Where the spot is on the screen now.
bool guard_locate(struct action *action, const struct spot *spot, struct point *at);
// That the focus is not in a password field. Sets `action->focused`.
bool guard_no_password(struct action *action, enum error_code code);

// The last look before each piece of input, from which the desktop stays frozen until guard_thaw.
// On failure it is not frozen.
bool guard_freeze_for_pointer(struct action *action, struct point at, window_handle surface);
bool guard_freeze_for_keys(struct action *action);
void guard_thaw(void);

// Brings the window to the front, if it is not there. Fails if it does not come.
bool guard_activate(struct call *call, struct scene *scene, const struct window *window,
                    struct error *error);
