// The programs that make up a private desktop.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Starts them as children of this process, with their files in `folder`, and returns when
// applications can be started. Sets DISPLAY, and copies it to `display`.
bool services_start(const char *folder, char *display, size_t size, struct error *error);
