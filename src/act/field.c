#include "act/field.h"

#include <string.h>

#include "act/guard.h"
#include "base/clock.h"
#include "base/text.h"
#include "desktop/senders.h"
#include "observe/settle.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { ANSWER_MS = 2000, FOCUS_MS = 1000, FOCUS_RECHECK_MS = 20, SHOWN_TO_PERSON = 2000 };

const char *field_plain(struct action *action, const char *text) {
    return text_unify_newlines(&action->call->arena, text);
}

const char *field_shown(struct action *action, const char *text) {
    struct arena *arena = &action->call->arena;
    size_t count = text_count(text);
    const char *start = quoted(arena, text, SHOWN_TO_PERSON);
    return count > SHOWN_TO_PERSON ? arena_printf(arena, "%s (%zu characters)", start, count)
                                   : start;
}

bool field_is_writable(struct action *action, const struct element *element) {
    if (element->states & STATE_PASSWORD)
        return FAIL(action->error, ERR_NOT_EDITABLE,
                    "that is a password field, which only the user may fill in");
    return !(element->states & (STATE_READONLY | STATE_DISABLED)) ||
           FAIL(action->error, ERR_NOT_EDITABLE, "that %s is read-only", ROLE_WORDS[element->role]);
}

bool field_catch_up(struct action *action) {
    return settle_catch_up(&action->scene, ANSWER_MS, action->error);
}

// A combo box or spinner passes the focus on to the field inside it.
bool field_has_focus(const struct action *action) {
    const struct element *element = &action->now.element, *focused = action->focused;
    if (!focused)
        return false;
    bool wraps = element->role == ROLE_COMBOBOX || element->role == ROLE_SPINNER;
    return strcmp(focused->key, element->key) == 0 ||
           (wraps && focused->window == element->window &&
            rect_contains(element->bounds, rect_centre(focused->bounds)));
}

enum delivery field_ask_focus(struct action *action) {
    const struct element *element = &action->now.element;
    return element->states & STATE_FOCUSED
               ? DELIVERED
               : desktop->send->a11y.perform(action_window_of(action, element), element, DO_FOCUS,
                                             action->error);
}

bool field_await_focus(struct action *action) {
    int64_t deadline = clock_now() + FOCUS_MS;
    while (field_catch_up(action) &&
           scene_read(action->call, action->basis->window, &action->scene, action->error) &&
           guard_no_password(action, ERR_NOT_EDITABLE)) {
        if (field_has_focus(action))
            return true;
        if (!clock_left(deadline))
            return FAIL(action->error, ERR_FOCUS_REQUIRED, "the element did not take the focus");
        desktop->watch.wait(clock_now() + FOCUS_RECHECK_MS);
    }
    return false;
}

bool field_focus(struct action *action) {
    return (action->now.element.states & STATE_FOCUSED ||
            action_delivered(action, field_ask_focus(action))) &&
           field_await_focus(action);
}
