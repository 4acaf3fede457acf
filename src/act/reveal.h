// Scrolling to an element in a toolkit that cannot be asked to.
#pragma once

#include "act/action.h"

// Turns the wheel over what holds the action's element, until that shows or gets no nearer. Does
// nothing if the element has no `unseen_bounds`. False only on an error.
bool reveal_by_wheel(struct action *action);
