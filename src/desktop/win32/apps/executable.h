// Judging a program by its file.
#pragma once

#include "desktop/apps.h"

// Describes the .exe at an absolute local path as an app that takes no arguments. A console
// program is marked as a terminal.
bool executable_describe(struct arena *arena, const char *path, struct app *app,
                         struct error *error);
// The first word of a command line, as the registry holds them.
const char *executable_of_command(struct arena *arena, const char *command);
