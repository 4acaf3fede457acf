// The `launcher` of an app. A Store app's is its application user model id.
#pragma once

#include "base/arena.h"

// Any may be "". `search_path` is added to the program's PATH.
const char *launcher_for_program(struct arena *arena, const char *folder, const char *search_path,
                                 const char *arguments);
