// What Windows tells about other processes.
#pragma once

#include <stdint.h>

#include "base/arena.h"

// The executable's path, with long names. For a process that may not be opened it is only the
// file's name, and for one that is gone "".
const char *proc_program(struct arena *arena, uint32_t pid);
