#include "observe/window_set.h"

#include <string.h>

#include "base/hash.h"
#include "base/short_id.h"
#include "base/text.h"
#include "desktop/desktop.h"
#include "policy/deny.h"

// Owner chains come from applications, and may loop.
enum { CHAIN_LIMIT = 16, TERMINAL_LIMIT = 64 };

static char terminals[TERMINAL_LIMIT][WINDOW_ID_SIZE];

void window_set_deny_terminal(const char *id) {
    static size_t next;
    text_copy(terminals[next++ % TERMINAL_LIMIT], WINDOW_ID_SIZE, id);
}

static bool shows_terminal(const char *id) {
    for (int i = 0; i < TERMINAL_LIMIT; i++)
        if (strcmp(terminals[i], id) == 0)
            return true;
    return false;
}

bool window_is_framed(const struct window *window) {
    return window->kind == WINDOW_NORMAL || window->kind == WINDOW_DIALOG;
}

bool known_window_is_listed(const struct known_window *known) {
    return window_is_framed(&known->window) && !known->denied;
}

static bool same_process(struct process_identity a, struct process_identity b) {
    return a.pid == b.pid && a.started == b.started;
}

const struct known_window *window_set_by_handle(const struct window_set *window_set,
                                                window_handle handle) {
    for (size_t i = 0; i < window_set->count; i++)
        if (window_set->items[i].window.handle == handle)
            return &window_set->items[i];
    return NULL;
}

const struct known_window *window_set_by_id(const struct window_set *window_set, const char *id) {
    for (size_t i = 0; i < window_set->count; i++)
        if (window_is_framed(&window_set->items[i].window) &&
            text_equal_nocase(window_set->items[i].id, id))
            return &window_set->items[i];
    return NULL;
}

bool window_set_is_owned_by(const struct window_set *window_set, const struct window *window,
                            window_handle ancestor) {
    for (int step = 0; step < CHAIN_LIMIT && window->owner; step++) {
        if (window->owner == ancestor)
            return true;
        const struct known_window *owner = window_set_by_handle(window_set, window->owner);
        if (!owner)
            break;
        window = &owner->window;
    }
    return false;
}

const struct known_window *window_set_focused(const struct window_set *window_set) {
    const struct known_window *known = window_set_by_handle(window_set, window_set->focus.window);
    for (int step = 0; step < CHAIN_LIMIT && known && !window_is_framed(&known->window); step++)
        known = window_set_by_handle(window_set, known->window.owner);
    return known && window_is_framed(&known->window) ? known : NULL;
}

// A popup that names no owner belongs to the foremost window of its process.
static void adopt_if_stray(struct window_set *window_set, struct window *popup) {
    if ((popup->kind != WINDOW_POPUP && popup->kind != WINDOW_TOOLTIP) ||
        window_set_by_handle(window_set, popup->owner))
        return;
    popup->owner = 0;
    for (size_t i = 0; i < window_set->count; i++) {
        const struct window *window = &window_set->items[i].window;
        if (window_is_framed(window) && !window->minimized &&
            same_process(window->process, popup->process) &&
            (!popup->owner || window->handle == window_set->focus.window))
            popup->owner = window->handle;
    }
}

static void deny_host(const struct client *client, struct window_set *window_set) {
    bool found = false;
    for (size_t a = 0; a < client->ancestor_count && !found; a++) {
        for (size_t i = 0; i < window_set->count; i++) {
            const struct window *window = &window_set->items[i].window;
            found |= window_is_framed(window) &&
                     same_process(window->process, client->ancestors[a]) &&
                     !deny_is_desktop_shell(window);
        }
        for (size_t i = 0; i < window_set->count && found; i++)
            if (same_process(window_set->items[i].window.process, client->ancestors[a]))
                window_set->items[i].denied = "a window of the host that this agent runs in";
    }
}

static void deny_what_is_owned(struct window_set *window_set) {
    for (size_t o = 0; o < window_set->count; o++) {
        const struct known_window *owner = &window_set->items[o];
        for (size_t i = 0; i < window_set->count && owner->denied; i++) {
            struct known_window *known = &window_set->items[i];
            if (!known->denied &&
                window_set_is_owned_by(window_set, &known->window, owner->window.handle))
                known->denied = owner->denied;
        }
    }
}

bool window_set_read(struct call *call, struct window_set *window_set, struct error *error) {
    struct window_list list;
    if (!desktop->session.check(error) || !desktop->window.list_all(&call->arena, &list, error))
        return false;
    *window_set =
        (struct window_set){arena_alloc(&call->arena, list.count * sizeof *window_set->items),
                            list.count, desktop->window.focus()};
    for (size_t i = 0; i < list.count; i++) {
        struct known_window *known = &window_set->items[i];
        const struct window *window = &list.items[i];
        *known = (struct known_window){*window, "w", deny_window(&call->settings, window)};
        uint64_t process = hash_number(window->process.pid, window->process.started);
        short_id_from_number(known->id + 1, sizeof known->id - 1,
                             hash_number(process, window->handle));
        if (shows_terminal(known->id))
            known->denied = "a window with a terminal in it";
    }
    for (size_t i = 0; i < window_set->count; i++)
        adopt_if_stray(window_set, &window_set->items[i].window);
    deny_host(call->client, window_set);
    deny_what_is_owned(window_set);
    return true;
}
