// Everything that is on the clipboard, in memory.
#pragma once

#include "desktop/linux/x11/selection.h"

// A zeroed one is empty.
struct content {
    struct offer *offers;
    size_t count;
};

// Takes the offer's bytes over.
void content_add(struct content *content, struct offer offer);
// Leaves it empty.
void content_finish(struct content *content);

// Copies what the clipboard's owner has into an empty `content`: all of it, or nothing.
bool content_save(struct content *content, struct error *error);
// Writes what a request asks for to the requestor's `property`. False if there is no such format.
bool content_answer(const struct content *content, xcb_connection_t *connection,
                    const xcb_selection_request_event_t *request, xcb_atom_t property);
