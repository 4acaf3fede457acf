// Scrolling an element into view.
#pragma once

#include "gate/gate.h"

// For one that was found out of sight; what has slipped away has to be looked at again.
// False only on an error.
bool reveal(struct gate *gate, struct aim *aim);
