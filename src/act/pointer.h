// Pointer input that other verbs fall back on.
#pragma once

#include "act/action.h"

enum { WHEEL_NOTCH = 120 };

// Turns the wheel over the action's target, far enough to move it by about this many pages.
bool pointer_scroll_pages(struct action *action, enum direction direction, double pages);
