// Tables with too many cells to list: a sheet claims two thousand million children.
#pragma once

#include "desktop/linux/atspi/walk.h"

// Adds the headers and cells that are on screen. Of a spreadsheet, only cells that are filled or
// have the focus.
bool table_read_visible(struct node *table, struct error *error);

// Adds the cells whose names have what the walk seeks. Of a spreadsheet, those on screen.
bool table_search(struct node *table, struct error *error);

// The object path for an element's key. A spreadsheet's cell objects last for seconds only, so
// their keys name the table and a position instead.
const char *table_resolve_key(struct arena *arena, const struct view *view, const char *key,
                              struct error *error);
// Gives a cell a key by its place, where its path would not last.
void table_ask_key(struct node *node);
