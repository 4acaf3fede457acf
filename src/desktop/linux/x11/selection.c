#include "desktop/linux/x11/selection.h"

#include <stdlib.h>

static xcb_connection_t *connection;

static bool wait_for_notice(xcb_window_t window, int64_t deadline, bool *refused) {
    bool found = false;
    for (xcb_generic_event_t *event; !found && (event = x11_next_event(connection, deadline));
         free(event)) {
        const xcb_selection_notify_event_t *notice = (const void *)event;
        found = x11_event_type(event) == XCB_SELECTION_NOTIFY && notice->requestor == window;
        *refused = found && notice->property == XCB_NONE;
    }
    return found;
}

static bool wait_for_piece(xcb_window_t window, int64_t deadline) {
    bool found = false;
    for (xcb_generic_event_t *event; !found && (event = x11_next_event(connection, deadline));
         free(event)) {
        const xcb_property_notify_event_t *change = (const void *)event;
        found = x11_event_type(event) == XCB_PROPERTY_NOTIFY && change->window == window &&
                change->state == XCB_PROPERTY_NEW_VALUE;
    }
    return found;
}

// Appends what the owner has put on the window, and returns its size or -1.
static int take_piece(xcb_window_t window, size_t limit, struct offer *offer) {
    xcb_get_property_reply_t *reply = xcb_get_property_reply(
        connection,
        xcb_get_property(connection, 1, window, x11.atoms[ATOM_DESKHAND_TRANSFER],
                         XCB_GET_PROPERTY_TYPE_ANY, 0, limit / 4 + 1),
        NULL);
    int size = reply && !reply->bytes_after ? xcb_get_property_value_length(reply) : -1;
    if (size >= 0) {
        offer->type = reply->type;
        offer->format = reply->format;
        buffer_append(&offer->bytes, xcb_get_property_value(reply), (size_t)size);
    }
    free(reply);
    return offer->bytes.length <= limit ? size : -1;
}

static enum selection_result receive(xcb_window_t window, size_t limit, int64_t deadline,
                                     struct offer *offer) {
    bool refused = false;
    if (!wait_for_notice(window, deadline, &refused))
        return SELECTION_FAILED;
    int size = refused ? 0 : take_piece(window, limit, offer);
    if (size >= 0 && offer->type == x11.atoms[ATOM_INCR]) {
        buffer_truncate(&offer->bytes, 0);
        do
            size = wait_for_piece(window, deadline) ? take_piece(window, limit, offer) : -1;
        while (size > 0);
    }
    return size < 0 ? SELECTION_FAILED : offer->type ? SELECTION_READ : SELECTION_REFUSED;
}

enum selection_result selection_read(xcb_atom_t target, size_t limit, int64_t deadline,
                                     struct offer *offer) {
    *offer = (struct offer){.target = target};
    if (!connection && !(connection = x11_connect(&(struct error){0})))
        return SELECTION_FAILED;
    // A window for each request, so that a late answer cannot pass for the next one.
    xcb_window_t window = x11_create_hidden_window(connection, XCB_EVENT_MASK_PROPERTY_CHANGE);
    xcb_convert_selection(connection, window, x11.atoms[ATOM_CLIPBOARD], target,
                          x11.atoms[ATOM_DESKHAND_TRANSFER], XCB_CURRENT_TIME);
    enum selection_result result = receive(window, limit, deadline, offer);
    xcb_destroy_window(connection, window);
    xcb_flush(connection);
    return result;
}
