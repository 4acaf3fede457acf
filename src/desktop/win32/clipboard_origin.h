// Who copied what is on the clipboard, and whether it is a secret.
#pragma once

#include <stdbool.h>

#include "base/process.h"

// Flat, so that it can be left on the clipboard, where it outlives this process.
struct origin_note {
    bool secret;
    struct process_identity process;
    char program[1024], class_name[256];
};

// From now on notes who copies, which cannot be found out once they have gone.
void clipboard_origin_watch(void);

// The calling thread must have the clipboard open for these. Reading may wait on its owner.
void clipboard_origin_read(struct origin_note *note);
// Keeps what has been put there out of histories, and says where it really came from.
bool clipboard_origin_mark(const struct origin_note *note);
