// The two folders of a private desktop: one for what it needs to run, and its home.
#pragma once

#include "base/arena.h"
#include "base/error.h"

struct virtual_folders {
    const char *scratch, *home;
};

// The home is made in `parent`, and stays there, so what is saved in it survives even a crash.
bool virtual_folders_make(struct arena *arena, const char *parent, struct virtual_folders *folders,
                          struct error *error);
// Removes all but the documents in the home, and the home too if it has none.
void virtual_folders_clear(const struct virtual_folders *folders);
