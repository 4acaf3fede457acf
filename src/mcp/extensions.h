// What deskhand adds to MCP for a host's own code: methods that are not tools, and so out of a
// model's reach, and keys in a call's `_meta`.
#pragma once

#include "link/setup.h"
#include "mcp/output.h"
#include "tools/run.h"

// Carries out a `deskhand/...` method and responds. False if there is no such method.
bool extensions_handle(struct setup *setup, struct caller caller, const char *name, json_t *params);
// Returns when all of them have been responded to.
void extensions_drain(void);
// Gives the order its agent, its blindness and a new reference to its settings.
bool extensions_read_meta(const struct setup *setup, const json_t *meta, struct order *order,
                          struct error *error);
