// From JSON arguments, as models really send them, to a typed request.
#pragma once

#include "tools/table.h"

// `arguments` is an object, or NULL for none. Nothing in `request` points into it.
bool tool_read_arguments(struct arena *arena, const struct tool *tool, json_t *arguments,
                         struct request *request, struct error *error);
