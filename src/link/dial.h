// Finding the desktop's resident process, or starting it.
#pragma once

#include "link/wire.h"

// How long a resident may take to start.
enum { DIAL_MS = 15000 };

// Connects and introduces this process. Without `start`, nobody being there is ERR_NONE.
// Returns the resident's process id, or 0 on failure.
uint32_t dial_resident(struct wire *wire, const char *home, bool start, struct error *error);
