// Reading a list, or a table whose children are rows, by position.
#pragma once

#include "desktop/win32/a11y/msaa/node.h"

// Fills in `call->cells` for the node that `call->key` names.
bool msaa_read_cells(struct call *call, struct node table, enum role role);
