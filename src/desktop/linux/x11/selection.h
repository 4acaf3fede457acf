// Asking the clipboard's owner for its content.
#pragma once

#include "base/buffer.h"
#include "desktop/linux/x11/connection.h"

// The content in one format.
struct offer {
    xcb_atom_t target, type;
    uint8_t format;
    struct buffer bytes;
};

enum selection_result {
    SELECTION_READ,
    SELECTION_REFUSED, // the owner does not have it after all
    SELECTION_FAILED,  // too slow or too large
};

// The caller finishes `offer->bytes` whatever the result.
enum selection_result selection_read(xcb_atom_t target, size_t limit, int64_t deadline,
                                     struct offer *offer);
