// The tool table, for models and for people.
#pragma once

#include "tools/table.h"

// The `tools` array of MCP's tools/list. A new reference.
json_t *describe_tools(enum tool_set set);
// What a model needs to know to use the tools well.
const char *describe_usage(struct arena *arena, enum tool_set set);

void describe_as_help(struct buffer *out, const struct tool *tool);
// The whole of docs/tools.md.
void describe_as_reference(struct buffer *out);
