#include "observe/survey.h"

#include <string.h>

#include "base/hash.h"
#include "base/short_id.h"
#include "base/text.h"
#include "desktop/desktop.h"
#include "policy/deny.h"

// Owner chains come from applications, and may loop.
enum { CHAIN_LIMIT = 16, TERMINAL_LIMIT = 64 };

static char terminals[TERMINAL_LIMIT][WINDOW_ID_SIZE];

void survey_deny_terminal(const char *id) {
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

bool seen_is_listed(const struct seen *seen) {
    return window_is_framed(&seen->window) && !seen->denied;
}

static bool same_process(struct process_identity a, struct process_identity b) {
    return a.pid == b.pid && a.started == b.started;
}

const struct seen *survey_by_handle(const struct survey *survey, window_handle handle) {
    for (size_t i = 0; i < survey->count; i++)
        if (survey->items[i].window.handle == handle)
            return &survey->items[i];
    return NULL;
}

const struct seen *survey_by_id(const struct survey *survey, const char *id) {
    for (size_t i = 0; i < survey->count; i++)
        if (window_is_framed(&survey->items[i].window) &&
            text_equal_nocase(survey->items[i].id, id))
            return &survey->items[i];
    return NULL;
}

bool survey_is_owned_by(const struct survey *survey, const struct window *window,
                        window_handle ancestor) {
    for (int step = 0; step < CHAIN_LIMIT && window->owner; step++) {
        if (window->owner == ancestor)
            return true;
        const struct seen *owner = survey_by_handle(survey, window->owner);
        if (!owner)
            break;
        window = &owner->window;
    }
    return false;
}

const struct seen *survey_focused(const struct survey *survey) {
    const struct seen *seen = survey_by_handle(survey, survey->focus.window);
    for (int step = 0; step < CHAIN_LIMIT && seen && !window_is_framed(&seen->window); step++)
        seen = survey_by_handle(survey, seen->window.owner);
    return seen && window_is_framed(&seen->window) ? seen : NULL;
}

// A popup that names no owner belongs to the foremost window of its process.
static void adopt_if_stray(struct survey *survey, struct window *popup) {
    if ((popup->kind != WINDOW_POPUP && popup->kind != WINDOW_TOOLTIP) ||
        survey_by_handle(survey, popup->owner))
        return;
    popup->owner = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const struct window *window = &survey->items[i].window;
        if (window_is_framed(window) && !window->minimized &&
            same_process(window->process, popup->process) &&
            (!popup->owner || window->handle == survey->focus.window))
            popup->owner = window->handle;
    }
}

static void deny_host(const struct client *client, struct survey *survey) {
    bool found = false;
    for (size_t a = 0; a < client->ancestor_count && !found; a++) {
        for (size_t i = 0; i < survey->count; i++) {
            const struct window *window = &survey->items[i].window;
            found |= window_is_framed(window) &&
                     same_process(window->process, client->ancestors[a]) &&
                     !deny_is_desktop_shell(window);
        }
        for (size_t i = 0; i < survey->count && found; i++)
            if (same_process(survey->items[i].window.process, client->ancestors[a]))
                survey->items[i].denied = "a window of the host that this agent runs in";
    }
}

static void deny_what_is_owned(struct survey *survey) {
    for (size_t o = 0; o < survey->count; o++) {
        const struct seen *owner = &survey->items[o];
        for (size_t i = 0; i < survey->count && owner->denied; i++) {
            struct seen *seen = &survey->items[i];
            if (!seen->denied && survey_is_owned_by(survey, &seen->window, owner->window.handle))
                seen->denied = owner->denied;
        }
    }
}

bool survey_read(struct call *call, struct survey *survey, struct error *error) {
    struct window_list list;
    if (!desktop_check(error) || !window_list_all(&call->arena, &list, error))
        return false;
    *survey = (struct survey){arena_alloc(&call->arena, list.count * sizeof *survey->items),
                              list.count, window_focus()};
    for (size_t i = 0; i < list.count; i++) {
        struct seen *seen = &survey->items[i];
        const struct window *window = &list.items[i];
        *seen = (struct seen){*window, "w", deny_window(&call->settings, window)};
        uint64_t process = hash_number(window->process.pid, window->process.started);
        short_id_from_number(seen->id + 1, sizeof seen->id - 1,
                             hash_number(process, window->handle));
        if (shows_terminal(seen->id))
            seen->denied = "a window with a terminal in it";
    }
    for (size_t i = 0; i < survey->count; i++)
        adopt_if_stray(survey, &survey->items[i].window);
    deny_host(call->client, survey);
    deny_what_is_owned(survey);
    return true;
}
