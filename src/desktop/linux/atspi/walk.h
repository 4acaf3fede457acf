// Reading elements and their descendants, with the calls for all of them in flight together.
#pragma once

#include "desktop/linux/atspi/node.h"

// Reads the element at `path`. Sets `walk->truncated`; the caller sets all above `queue`.
struct element *walk_read(struct walk *walk, const char *path, struct error *error);
// The same for the window of `walk->view`, with at most one element left focused.
bool walk_view(struct walk *walk, struct a11y_tree *tree, struct error *error);
