// An element's key: its object path, or where that would not last, its place in a table.
#pragma once

#include "desktop/linux/atspi/node.h"

// The object path for an element's key. A spreadsheet's cell objects last for seconds only, so
// their keys name the table and a position instead.
const char *key_resolve(struct arena *arena, const struct view *view, const char *key,
                        struct error *error);
// Gives a cell a key by its place, where its path would not last.
void key_ask(struct node *node);
