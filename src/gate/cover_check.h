// That nothing inside the window lies over an element.
#pragma once

#include "gate/gate.h"

// The aim has just passed check_element.
bool check_uncovered(struct gate *gate, const struct aim *aim, struct point at);
