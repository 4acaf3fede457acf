// The label that a form sets beside a field without tying the two together.
#pragma once

#include "desktop/linux/atspi/node.h"

// The text of the nearest sibling to the left, or else above, if that is a label; otherwise "".
// NULL on failure.
const char *caption_beside(const struct node *field, struct error *error);
