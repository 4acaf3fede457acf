// Bringing a window to the front, for input that needs it there.
#pragma once

#include "gate/gate.h"

// Asks for this window of the scene to be activated, and waits until it is. Unless `is_the_action`,
// that does not count as input.
bool front_activate(struct gate *gate, window_handle window, bool is_the_action);
// Does so if the scene lacks the focus. `aim` may be NULL. With `for_pointer`, also if it is
// buried.
bool front_ensure(struct gate *gate, struct aim *aim, bool for_pointer);
