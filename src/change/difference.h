// Whether two observations of a window differ.
#pragma once

#include "observe/observation.h"

// With `but_focus`, the focus moving does not count: a click does that whatever else it does.
bool same_tree(const struct listing *a, const struct listing *b, bool but_focus);
// `changes` are those that the watch has collected between the two.
bool same_pixels(const struct observation *a, const struct observation *b, unsigned changes);
// Takes a picture to find out, for when the reply has none.
bool was_redrawn(struct call *call, const struct observation *then);
