// From the arguments that name a target to the element or point that was observed.
#pragma once

#include "act/action.h"

// Sets `line` from element_index, unless a batch has already found it by name.
bool target_element(struct action *action);
// Sets `line` or `spot` from whichever of element_index, marker and x and y was given.
bool target_for_pointer(struct action *action);
bool target_spot(struct action *action, struct point in_image, struct spot *spot);
// The smallest control that was observed at the spot, or NULL.
const struct line *target_under(const struct observation *basis, const struct spot *spot);
// Such as `button "Save"` or `the point 10,20`.
const char *target_describe(struct action *action);
