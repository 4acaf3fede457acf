// A private file of lines that never grows far past a limit.
#pragma once

#include <stdint.h>

#include "base/error.h"

// Appends `line` and a line feed to `name` in `folder`, making both if need be. A file that has
// reached `limit` bytes first becomes `name`.1. A line that cannot be written whole is left out.
// May be called from any thread.
bool line_file_append(const char *folder, const char *name, int64_t limit, const char *line,
                      struct error *error);
