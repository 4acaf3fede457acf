#include "desktop/linux/seam.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "desktop/linux/x11/selection.h"

enum {
    OFFER_LIMIT = 128,
    SAVE_BYTES = 64 * 1024 * 1024,
    SAVE_MS = 2000,
    READ_BACK_MS = 1000,
    PIECE_BYTES = 128 * 1024,
};

struct content {
    struct offer offers[OFFER_LIMIT];
    size_t count;
};

// An X clipboard is a promise by its owner, so a thread keeps answering for whatever we put there.
static struct {
    struct mutex mutex;
    xcb_connection_t *connection;
    xcb_window_t window;
    struct content served, saved;
    bool lent, saved_whole;
} board;

static void clear(struct content *content) {
    for (size_t i = 0; i < content->count; i++)
        buffer_finish(&content->offers[i].bytes);
    content->count = 0;
}

static bool answer(xcb_window_t requestor, xcb_atom_t property, xcb_atom_t target) {
    xcb_atom_t targets[OFFER_LIMIT + 1] = {x11.atoms[ATOM_TARGETS]};
    for (size_t i = 0; i < board.served.count; i++) {
        const struct offer *offer = &board.served.offers[i];
        targets[i + 1] = offer->target;
        for (size_t at = 0; offer->target == target; at += PIECE_BYTES) {
            size_t size = MIN_OF(offer->bytes.length - at, (size_t)PIECE_BYTES);
            xcb_change_property(board.connection, at ? XCB_PROP_MODE_APPEND : XCB_PROP_MODE_REPLACE,
                                requestor, property, offer->type, offer->format,
                                size / (offer->format / 8), buffer_text(&offer->bytes) + at);
            if (at + size == offer->bytes.length)
                return true;
        }
    }
    if (target == targets[0])
        xcb_change_property(board.connection, XCB_PROP_MODE_REPLACE, requestor, property,
                            XCB_ATOM_ATOM, 32, board.served.count + 1, targets);
    return target == targets[0];
}

static void serve(void *unused) {
    (void)unused;
    for (xcb_generic_event_t *event; (event = xcb_wait_for_event(board.connection)); free(event)) {
        const xcb_selection_request_event_t *request = (const void *)event;
        if (x11_event_type(event) != XCB_SELECTION_REQUEST)
            continue;
        xcb_atom_t property = request->property ? request->property : request->target;
        mutex_lock(&board.mutex);
        bool answered = answer(request->requestor, property, request->target);
        mutex_unlock(&board.mutex);
        // An event is always sent as 32 bytes.
        union {
            char bytes[32];
            xcb_selection_notify_event_t event;
        } notice = {0};
        notice.event = (xcb_selection_notify_event_t){.response_type = XCB_SELECTION_NOTIFY,
                                                      .time = request->time,
                                                      .requestor = request->requestor,
                                                      .selection = request->selection,
                                                      .target = request->target,
                                                      .property = answered ? property : XCB_NONE};
        xcb_send_event(board.connection, 0, request->requestor, 0, notice.bytes);
        xcb_flush(board.connection);
    }
}

static xcb_window_t current_owner(void) {
    xcb_get_selection_owner_reply_t *reply = xcb_get_selection_owner_reply(
        x11.connection, xcb_get_selection_owner(x11.connection, x11.atoms[ATOM_CLIPBOARD]), NULL);
    xcb_window_t owner = reply ? reply->owner : XCB_NONE;
    free(reply);
    return owner;
}

// Some targets are requests rather than formats, and DELETE would destroy the user's selection.
static bool is_format(xcb_atom_t target) {
    static const char *const REQUESTS[] = {"TARGETS",        "MULTIPLE",     "TIMESTAMP",
                                           "DELETE",         "SAVE_TARGETS", "INSERT_SELECTION",
                                           "INSERT_PROPERTY"};
    xcb_get_atom_name_reply_t *name =
        xcb_get_atom_name_reply(x11.connection, xcb_get_atom_name(x11.connection, target), NULL);
    bool format = name != NULL;
    for (size_t i = 0; format && i < COUNT_OF(REQUESTS); i++)
        format = name->name_len != strlen(REQUESTS[i]) ||
                 memcmp(xcb_get_atom_name_name(name), REQUESTS[i], name->name_len) != 0;
    free(name);
    return format;
}

static bool save(struct content *content) {
    int64_t deadline = clock_now() + SAVE_MS;
    size_t room = SAVE_BYTES;
    struct offer list;
    bool whole = selection_read(x11.atoms[ATOM_TARGETS], room, deadline, &list) == SELECTION_READ;
    for (size_t at = 0; at + sizeof(xcb_atom_t) <= list.bytes.length; at += sizeof(xcb_atom_t)) {
        xcb_atom_t target;
        memcpy(&target, list.bytes.data + at, sizeof target);
        if (!is_format(target))
            continue;
        struct offer offer;
        enum selection_result result = selection_read(target, room, deadline, &offer);
        if (result == SELECTION_READ && content->count < OFFER_LIMIT) {
            content->offers[content->count++] = offer;
            room -= offer.bytes.length;
        } else {
            whole &= result == SELECTION_REFUSED;
            buffer_finish(&offer.bytes);
        }
    }
    buffer_finish(&list.bytes);
    return whole;
}

static void add_offer(struct content *content, xcb_atom_t target, const char *text) {
    struct offer *offer = &content->offers[content->count++];
    *offer = (struct offer){.target = target, .type = target, .format = 8};
    buffer_puts(&offer->bytes, text);
}

// Takes `content` over. Claiming again tells applications that what they cached is out of date.
static void publish(struct content *content) {
    mutex_lock(&board.mutex);
    clear(&board.served);
    board.served = *content;
    mutex_unlock(&board.mutex);
    xcb_set_selection_owner(board.connection, content->count ? board.window : XCB_NONE,
                            x11.atoms[ATOM_CLIPBOARD], XCB_CURRENT_TIME);
    x11_sync(board.connection);
    content->count = 0;
}

static bool reads_back(const char *text) {
    struct offer offer;
    bool same = selection_read(x11.atoms[ATOM_UTF8_STRING], SAVE_BYTES, clock_now() + READ_BACK_MS,
                               &offer) == SELECTION_READ &&
                strcmp(buffer_text(&offer.bytes), text) == 0;
    buffer_finish(&offer.bytes);
    return same;
}

bool x11_clipboard_lend(const char *text, const struct window *receiver, struct error *error) {
    (void)receiver; // TODO
    if (!board.connection) {
        if (!(board.connection = x11_connect(error)))
            return false;
        board.window = x11_create_hidden_window(board.connection, 0);
        thread_detach(thread_start(serve, NULL));
    }
    if (!x11_clipboard_is_lent()) {
        xcb_window_t owner = current_owner();
        clear(&board.saved);
        board.saved_whole = !owner || save(&board.saved);
        if (current_owner() != owner)
            return FAIL(error, ERR_CLIPBOARD,
                        "somebody copied while the clipboard was being saved");
    }
    struct content lent = {0};
    add_offer(&lent, x11.atoms[ATOM_UTF8_STRING], text);
    add_offer(&lent, x11.atoms[ATOM_TEXT_PLAIN_UTF8], text);
    if (strlen(text) == text_count(text))
        add_offer(&lent, XCB_ATOM_STRING, text);
    // Clipboard managers keep no history of what carries this.
    add_offer(&lent, x11.atoms[ATOM_PASSWORD_HINT], "secret");
    publish(&lent);
    board.lent = true;
    return (reads_back(text) && x11_clipboard_is_lent()) ||
           FAIL(error, ERR_CLIPBOARD, "the clipboard does not hold the text that was put there");
}

bool x11_clipboard_is_lent(void) {
    return board.lent && x11_clipboard_needs_process();
}

bool x11_clipboard_restore(void) {
    if (!x11_clipboard_is_lent())
        return false;
    board.lent = false;
    publish(&board.saved);
    return board.saved_whole;
}

bool x11_clipboard_needs_process(void) {
    return board.window && current_owner() == board.window;
}

bool x11_clipboard_await_fetch(int64_t deadline) {
    (void)deadline;
    return true; // TODO
}

bool x11_clipboard_origin(struct arena *arena, enum board which, struct clipboard_origin *origin) {
    (void)arena, (void)which, (void)origin;
    return false; // TODO
}
