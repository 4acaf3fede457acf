// What /proc says about a process.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

struct proc_status {
    uint32_t parent;
    uint64_t started;
    // Its main thread waits for something to happen.
    bool asleep;
};

// False if it is gone or has ended.
bool proc_status(uint32_t pid, struct proc_status *status);
// Whether none of its threads is running or waiting for a processor.
bool proc_is_idle(uint32_t pid);
// The executable's real path, or "" if it cannot be read.
const char *proc_program(struct arena *arena, uint32_t pid);
// Its command line, ending in NULL.
const char **proc_arguments(struct arena *arena, uint32_t pid);
