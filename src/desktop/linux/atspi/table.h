// Tables with too many cells to list: a sheet claims two thousand million children.
#pragma once

#include "desktop/linux/atspi/node.h"

// Adds the headers and cells that are on screen. Of a spreadsheet, only cells that are filled or
// have the focus.
bool table_read_visible(struct node *table, struct error *error);

// Adds the cells whose names have what the walk seeks. Of a spreadsheet, those on screen.
bool table_search(struct node *table, struct error *error);
