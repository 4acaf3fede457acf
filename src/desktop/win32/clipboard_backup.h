// A copy of everything on the clipboard. The calling thread must have the clipboard open.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

#include "base/arena.h"

struct clipboard_backup {
    struct arena arena;
    struct saved_format *formats;
    size_t count;
    // Some format was too large, too slow or not made of bytes.
    bool incomplete;
};

// Reading a format can make its owner produce it; none is asked for after the deadline.
void clipboard_backup_take(struct clipboard_backup *backup, int64_t deadline);
// Adds the formats to the clipboard. True if that is all that was there.
bool clipboard_backup_put(const struct clipboard_backup *backup);
void clipboard_backup_finish(struct clipboard_backup *backup);

bool clipboard_put_bytes(UINT format, const void *bytes, size_t size);
