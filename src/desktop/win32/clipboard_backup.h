// A copy of everything on the clipboard. The calling thread must have the clipboard open.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <windows.h>

#include "base/arena.h"
#include "base/error.h"

struct clipboard_backup {
    struct arena arena;
    struct saved_format *formats;
    size_t count;
};

// Waits a moment for others to close it. `window` may be NULL for reading.
bool clipboard_open(HWND window, struct error *error);

// Fails unless it has all. Reading a format can make its owner produce it.
bool clipboard_backup_take(struct clipboard_backup *backup, int64_t deadline, struct error *error);
// Adds the formats to the clipboard, or `only` that one unless it is 0.
bool clipboard_backup_put(const struct clipboard_backup *backup, UINT only);
// Lists the formats there, to be rendered on demand.
void clipboard_backup_promise(const struct clipboard_backup *backup);
void clipboard_backup_finish(struct clipboard_backup *backup);

bool clipboard_put_bytes(UINT format, const void *bytes, size_t size);
