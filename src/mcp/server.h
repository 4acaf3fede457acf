// The MCP server on standard input and output, for clients with a handshake and without.
#pragma once

#include "link/setup.h"

// Returns at the end of input, once every call has been answered. `preamble`, unless NULL, is
// added to the instructions for the model.
void server_run(struct setup *setup, const char *preamble);
