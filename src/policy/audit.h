// The record of calls. It never holds arguments, titles or content.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct audit_entry {
    const char *method, *outcome;
    // NULL where they do not apply. The app is recorded only as a salted hash.
    const char *app, *code, *via;
    size_t request_bytes, text_bytes, image_bytes;
    int64_t duration;
};

// Appends a line to audit/computer-use.jsonl in `home`. May be called from any thread.
bool audit_write(const char *home, const struct audit_entry *entry, struct error *error);
