// Picking rows out of a long list by their names.
#pragma once

#include "desktop/linux/atspi/walk.h"

// Adds the cells that the walk seeks to the table.
bool glance_through(struct node *table, struct error *error);
