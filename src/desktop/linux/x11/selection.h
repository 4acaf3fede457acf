// Asking a selection's owner for its content. May be used from several threads at once.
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

xcb_window_t selection_owner(xcb_atom_t selection);
// The caller finishes `offer->bytes` whatever the result.
enum selection_result selection_read(xcb_atom_t selection, xcb_atom_t target, size_t limit,
                                     int64_t deadline, struct offer *offer);
// The formats on offer, as `items`.
enum selection_result selection_targets(struct arena *arena, xcb_atom_t selection, int64_t deadline,
                                        struct property *targets);
