// Picking rows out of a long list by their names.
#pragma once

#include "desktop/linux/atspi/node.h"

// Adds the cells that the walk seeks to the table.
bool list_search(struct node *table, struct error *error);
