// A transfer is seen through even after its caller has given up. An owner that answered late would
// otherwise write to a window that is gone, which ends some, or wait for ever to send the next
// piece.
#include "desktop/linux/x11/selection.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/thread.h"

enum { TARGETS_BYTES = 64 * 1024 };

struct transfer {
    struct transfer *next;
    // One for each, so that a late answer cannot pass for the next one.
    xcb_window_t window;
    size_t limit;
    struct offer offer;
    bool in_pieces, failed, ended, abandoned;
};

static struct {
    struct mutex mutex;
    struct condition changed;
    xcb_connection_t *connection;
    struct transfer *open;
} reader;

xcb_window_t selection_owner(xcb_atom_t selection) {
    xcb_get_selection_owner_reply_t *reply = xcb_get_selection_owner_reply(
        x11.connection, xcb_get_selection_owner(x11.connection, selection), NULL);
    xcb_window_t owner = reply ? reply->owner : XCB_NONE;
    free(reply);
    return owner;
}

static void end(struct transfer *transfer) {
    struct transfer **link = &reader.open;
    while (*link != transfer)
        link = &(*link)->next;
    *link = transfer->next;
    transfer->ended = true;
    xcb_destroy_window(reader.connection, transfer->window);
    xcb_flush(reader.connection);
    if (transfer->abandoned)
        free(transfer);
}

static void add_piece(struct transfer *transfer, const xcb_get_property_reply_t *piece) {
    struct offer *offer = &transfer->offer;
    size_t size = piece ? (size_t)xcb_get_property_value_length(piece) : 0;
    if (piece && piece->type == x11.atoms[ATOM_INCR]) {
        transfer->in_pieces = true;
        return;
    }
    transfer->failed |= !piece || offer->bytes.length + size > transfer->limit;
    if (piece && !transfer->failed && !transfer->abandoned) {
        offer->type = piece->type;
        offer->format = piece->format;
        buffer_append(&offer->bytes, xcb_get_property_value(piece), size);
    }
    if (!transfer->in_pieces || size == 0)
        end(transfer);
}

static struct transfer *transfer_awaiting(const xcb_generic_event_t *event) {
    const xcb_selection_notify_event_t *notice = (const void *)event;
    const xcb_property_notify_event_t *change = (const void *)event;
    for (struct transfer *transfer = reader.open; transfer; transfer = transfer->next)
        if (transfer->in_pieces
                ? x11_event_type(event) == XCB_PROPERTY_NOTIFY &&
                      change->window == transfer->window && change->state == XCB_PROPERTY_NEW_VALUE
                : x11_event_type(event) == XCB_SELECTION_NOTIFY &&
                      notice->requestor == transfer->window)
            return transfer;
    return NULL;
}

static void receive(void *unused) {
    (void)unused;
    xcb_connection_t *c = reader.connection;
    for (xcb_generic_event_t *event; (event = xcb_wait_for_event(c)); free(event)) {
        mutex_lock(&reader.mutex);
        struct transfer *transfer = transfer_awaiting(event);
        mutex_unlock(&reader.mutex);
        if (!transfer)
            continue;
        // After a refusal there is no property, which reads as one without a type.
        xcb_get_property_reply_t *piece = xcb_get_property_reply(
            c,
            xcb_get_property(c, 1, transfer->window, x11.atoms[ATOM_DESKHAND_TRANSFER],
                             XCB_GET_PROPERTY_TYPE_ANY, 0, INT32_MAX / 4),
            NULL);
        mutex_lock(&reader.mutex);
        add_piece(transfer, piece);
        condition_broadcast(&reader.changed);
        mutex_unlock(&reader.mutex);
        free(piece);
    }
}

static bool connect_once(void) {
    if (!reader.connection && (reader.connection = x11_connect(&(struct error){0})))
        thread_detach(thread_start(receive, NULL));
    return reader.connection != NULL;
}

static struct transfer *ask(xcb_atom_t selection, xcb_atom_t target, size_t limit) {
    struct transfer *transfer = memory_alloc(sizeof *transfer);
    *transfer = (struct transfer){
        .next = reader.open,
        .window = x11_create_hidden_window(reader.connection, XCB_EVENT_MASK_PROPERTY_CHANGE),
        .limit = limit,
        .offer.target = target};
    xcb_convert_selection(reader.connection, transfer->window, selection, target,
                          x11.atoms[ATOM_DESKHAND_TRANSFER], XCB_CURRENT_TIME);
    xcb_flush(reader.connection);
    return reader.open = transfer;
}

enum selection_result selection_read(xcb_atom_t selection, xcb_atom_t target, size_t limit,
                                     int64_t deadline, struct offer *offer) {
    *offer = (struct offer){0};
    bool whole = false;
    mutex_lock(&reader.mutex);
    if (connect_once()) {
        struct transfer *transfer = ask(selection, target, limit);
        while (!transfer->ended && !transfer->failed &&
               condition_wait(&reader.changed, &reader.mutex, deadline))
            continue;
        whole = transfer->ended && !transfer->failed;
        *offer = transfer->offer;
        transfer->offer.bytes = (struct buffer){0};
        transfer->abandoned = true;
        if (transfer->ended)
            free(transfer);
    }
    mutex_unlock(&reader.mutex);
    return !whole ? SELECTION_FAILED : offer->type ? SELECTION_READ : SELECTION_REFUSED;
}

enum selection_result selection_targets(struct arena *arena, xcb_atom_t selection, int64_t deadline,
                                        struct property *targets) {
    struct offer list;
    enum selection_result result =
        selection_read(selection, x11.atoms[ATOM_TARGETS], TARGETS_BYTES, deadline, &list);
    void *copy = arena_strndup(arena, buffer_text(&list.bytes), list.bytes.length);
    *targets = (struct property){.items = copy, .count = list.bytes.length / sizeof(xcb_atom_t)};
    buffer_finish(&list.bytes);
    return result;
}
