#include "act/field.h"

#include "act/front.h"
#include "base/text.h"
#include "desktop/desktop.h"
#include "gate/element_check.h"
#include "gate/focus_check.h"
#include "gate/send.h"
#include "gate/window_check.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { FOCUS_MS = 1000, FOCUS_RECHECK_MS = 20, SHOWN_TO_PERSON = 2000 };

const char *field_plain(struct step *step, const char *text) {
    return text_unify_newlines(&step->gate.call->arena, text);
}

const char *field_shown(struct step *step, const char *text) {
    struct arena *arena = &step->gate.call->arena;
    size_t count = text_count(text);
    const char *start = quoted(arena, text, SHOWN_TO_PERSON);
    return count > SHOWN_TO_PERSON ? arena_printf(arena, "%s (%zu characters)", start, count)
                                   : start;
}

bool field_is_writable(struct step *step, const struct element *element) {
    if (!check_not_password(&step->gate, element))
        return false;
    return !(element->states & (STATE_READONLY | STATE_DISABLED)) ||
           FAIL(step->gate.error, ERR_NOT_EDITABLE, "that %s is read-only",
                ROLE_WORDS[element->role]);
}

bool field_find(struct step *step) {
    struct gate *gate = &step->gate;
    struct aim *aim = step->plan.aim.line ? &step->plan.aim : NULL;
    return (gate->background || front_ensure(gate, aim, false)) && check_window(gate) &&
           check_on_screen(gate) &&
           (!aim || (check_element(gate, aim) && check_enabled(gate, aim)));
}

enum delivery field_ask_focus(struct step *step) {
    struct aim *aim = &step->plan.aim;
    return aim->now.element.states & STATE_FOCUSED
               ? DELIVERED
               : gate_send(&step->gate, &(struct input){INPUT_PERFORM, aim, .action = DO_FOCUS});
}

bool field_await_focus(struct step *step, bool may_not_show) {
    struct gate *gate = &step->gate;
    gate->field = &step->plan.aim.now.element;
    for (int64_t deadline = clock_now() + FOCUS_MS;; gate->focus_read.until = 0) {
        // It may be on its way out of a password field.
        bool allowed = check_window(gate) && check_focus_is_allowed(gate, ERR_NOT_EDITABLE);
        if (allowed && (gate->focused ? focus_is_in(gate, gate->field) : may_not_show))
            return true;
        if (!allowed && gate->error->code != ERR_NOT_EDITABLE)
            return false;
        if (!clock_left(deadline))
            return allowed &&
                   FAIL(gate->error, ERR_FOCUS_REQUIRED, "the element did not take the focus");
        desktop->watch.wait(clock_now() + FOCUS_RECHECK_MS);
    }
}

bool field_focus(struct step *step) {
    return field_ask_focus(step) == DELIVERED && field_await_focus(step, false);
}

void field_note_no_focus(struct step *step) {
    step->aftermath.misses_focus = true;
    step->effect->note = "it did not take the focus, so click it before pressing a key";
}

void field_note_filling(struct step *step, const struct element *element) {
    step->aftermath.filled_a_line =
        element && element->role == ROLE_EDIT && !observation_is_editor(step->gate.basis, element);
}
