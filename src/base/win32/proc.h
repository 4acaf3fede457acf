// What Windows tells about other processes.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

#include <tlhelp32.h>

#include "base/arena.h"

// Looks it up in a snapshot of all processes.
bool proc_find(HANDLE snapshot, uint32_t pid, PROCESSENTRY32W *entry);
// The executable's path, with long names. For a process that may not be opened it is only the
// file's name, and for one that is gone "".
const char *proc_program(struct arena *arena, uint32_t pid);
