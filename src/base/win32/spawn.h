// Starting a program that lives on by itself.
#pragma once

#include <stdint.h>
#include <wchar.h>

#include "base/error.h"

struct spawn {
    const char *program;
    // The rest of the command line, as the program will see it.
    const char *arguments;
    const char *folder;
    // An environment block, or NULL for this process's.
    wchar_t *environment;
};

// The program gets no console and none of our handles, and leaves our job if the job allows it.
// One that must run as administrator is ERR_ELEVATED: no prompt is shown.
bool spawn_and_forget(const struct spawn *spawn, uint32_t *pid, struct error *error);
