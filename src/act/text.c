// Typing text, setting a value and selecting text.
#include <string.h>

#include "act/guard.h"
#include "act/keyboard.h"
#include "act/readback.h"
#include "act/target.h"
#include "base/clock.h"
#include "base/text.h"
#include "desktop/watch.h"
#include "observe/owner.h"
#include "observe/settle.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { ANSWER_MS = 2000, FOCUS_MS = 1000, FOCUS_RECHECK_MS = 20, SHOWN_TO_PERSON = 2000 };

static const char *plain(struct action *action, const char *text) {
    return text_unify_newlines(&action->call->arena, text);
}

static const char *shown(struct action *action, const char *text) {
    struct arena *arena = &action->call->arena;
    size_t count = text_count(text);
    const char *start = quoted(arena, text, SHOWN_TO_PERSON);
    return count > SHOWN_TO_PERSON ? arena_printf(arena, "%s (%zu characters)", start, count)
                                   : start;
}

static bool is_writable(struct action *action, const struct element *element) {
    if (element->states & STATE_PASSWORD)
        return FAIL(action->error, ERR_NOT_EDITABLE,
                    "that is a password field, which only the user may fill in");
    return !(element->states & (STATE_READONLY | STATE_DISABLED)) ||
           FAIL(action->error, ERR_NOT_EDITABLE, "that %s is read-only", ROLE_WORDS[element->role]);
}

// A combo box or spinner passes the focus on to the field inside it.
static bool holds_focus(const struct element *element, const struct element *focused) {
    bool wraps = element->role == ROLE_COMBOBOX || element->role == ROLE_SPINNER;
    return strcmp(focused->key, element->key) == 0 ||
           (wraps && focused->window == element->window &&
            rect_contains(element->bounds, rect_centre(focused->bounds)));
}

// Gives the focus to the action's element, and makes sure that it has it.
static bool focus_element(struct action *action) {
    const struct element *element = &action->now.element;
    if (!(element->states & STATE_FOCUSED) &&
        !action_delivered(action, a11y_perform(action_window_of(action, element), element, DO_FOCUS,
                                               action->error)))
        return false;
    int64_t deadline = clock_now() + FOCUS_MS;
    while (settle_catch_up(&action->scene, ANSWER_MS, action->error) &&
           scene_read(action->call, action->basis->window, &action->scene, action->error) &&
           guard_no_password(action, ERR_NOT_EDITABLE)) {
        if (action->focused && holds_focus(element, action->focused))
            return true;
        if (!clock_left(deadline))
            return FAIL(action->error, ERR_FOCUS_REQUIRED, "the element did not take the focus");
        watch_wait(clock_now() + FOCUS_RECHECK_MS);
    }
    return false;
}

static bool resolve_typing(struct action *action) {
    const struct request *request = action->request;
    struct arena *arena = &action->call->arena;
    if (!*request->text)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "text must not be empty");
    if ((action->line || request->element_index.given) &&
        !(target_element(action) && is_writable(action, &action->line->element)))
        return false;
    if (!request->background.value || request->input_mode.value > MODE_UIA)
        action->needs |= NEEDS_KEYBOARD;
    const struct line *into = action->line || action->follows_input
                                  ? action->line
                                  : listing_focused(&action->basis->listing);
    action->deed = arena_printf(arena, "type %s into %s", shown(action, request->text),
                                into ? render_brief(arena, into) : "whatever has the focus");
    return true;
}

static bool is_as_observed(struct action *action) {
    const struct listing *listing = &action->basis->listing;
    const struct line *then = listing_by_key(listing, action->focused->key),
                      *focus = listing_focused(listing);
    if (action->follows_input)
        return true;
    // Some toolkits show no focus at all in a window that is not active.
    if (!then && action->line)
        return true;
    if (!then || (!action->line && then != focus && (focus || action->basis->active)))
        return FAIL(action->error, ERR_ELEMENT_CHANGED,
                    "the focus is no longer where it was observed");
    return element_same_value(&then->element, action->focused) ||
           FAIL(action->error, ERR_ELEMENT_CHANGED,
                "the text of %s has changed since the observation",
                render_brief(&action->call->arena, then));
}

static bool type_into_control(struct action *action, const char *text) {
    const struct element *field = action->focused;
    const struct a11y_text *before = &action->before;
    if (!is_as_observed(action) || !readback_begin(action, field))
        return false;
    // Text for a cell that is not being edited replaces what it holds.
    if (field->role == ROLE_CELL)
        action->expected.text = text;
    else if (action->subject && before->has_selection)
        action->expected.text = arena_printf(&action->call->arena, "%.*s%s%s", (int)before->start,
                                             before->text, text, before->text + before->end);
    if (!ticket_check(&action->call->ticket, action->error))
        return false;
    enum delivery delivery =
        a11y_insert_text(action_window_of(action, field), field, text, action->error);
    if (delivery != NOT_DELIVERED || action->error->code != ERR_UNSUPPORTED)
        return action_delivered(action, delivery);
    return guard_also(action, NEEDS_KEYBOARD) && keyboard_paste(action, text);
}

static bool type_at_caret(struct action *action, const char *text) {
    if (!owner_caret_holds(action->call->owner, action->basis->window))
        return FAIL(action->error, ERR_FOCUS_REQUIRED,
                    "no editable element has the focus; click where the text should go, then "
                    "type, or use input_mode keys if the screenshot shows the caret there");
    if (!(action->follows_input ? action->basis->has_image : action->basis->visual_ready))
        return FAIL(action->error, ERR_SCREENSHOT_REQUIRED,
                    "typing into a self-drawn editor needs a screenshot taken since the click");
    return guard_also(action, NEEDS_KEYBOARD) && keyboard_paste(action, text);
}

static bool find_field(struct action *action) {
    if (!action->line)
        return guard_no_password(action, ERR_NOT_EDITABLE);
    action->focused = &action->now.element;
    return is_writable(action, action->focused) &&
           (action->request->background.value || focus_element(action));
}

static bool send_typing(struct action *action) {
    enum input_mode mode = action->request->input_mode.value;
    const char *text = plain(action, action->request->text);
    action->keeps_caret = !action->request->background.value;
    action->expectation.in_pixels = true;
    if (!find_field(action))
        return false;
    if (mode == MODE_KEYS)
        return keyboard_type(action, text);
    const struct element *field = action->focused;
    if (mode == MODE_VISUAL)
        return type_at_caret(action, text);
    if (field && field->states & STATE_EDITABLE && !(field->states & STATE_READONLY))
        return type_into_control(action, text);
    if (field && (mode == MODE_UIA || role_is_interactive(field->role)))
        return FAIL(action->error, ERR_NOT_EDITABLE, "the focus is on %s %s, which takes no text",
                    ROLE_WORDS[field->role], quoted(&action->call->arena, field->name, 60));
    if (mode == MODE_UIA || action->request->background.value)
        return FAIL(action->error, ERR_FOCUS_REQUIRED, "no editable element has the focus");
    return type_at_caret(action, text);
}

static bool verify_typing(struct action *action) {
    return readback_verify(action, plain(action, action->request->text));
}

const struct verb_steps TYPE_TEXT_STEPS = {resolve_typing, send_typing, verify_typing};

static bool resolve_value(struct action *action) {
    if (!target_element(action) || !is_writable(action, &action->line->element))
        return false;
    action->deed = arena_printf(&action->call->arena, "set %s to %s", target_describe(action),
                                shown(action, action->request->value));
    return true;
}

static bool replace_by_keys(struct action *action, const char *value) {
    // In a sheet, Ctrl+A would select every cell.
    bool cell = action->now.element.role == ROLE_CELL;
    if (!guard_also(action, NEEDS_KEYBOARD) || !focus_element(action) ||
        (!cell && !keyboard_press(action, (struct chord){MODIFIER_CTRL, 'a'}, "keys")))
        return false;
    return *value ? keyboard_paste(action, value)
                  : keyboard_press(action, (struct chord){0, K_DELETE}, "keys");
}

static bool send_value(struct action *action) {
    const struct element *element = &action->now.element;
    const char *value = plain(action, action->request->value);
    if (!is_writable(action, element))
        return false;
    if (!action->follows_input && element->states & STATE_EDITABLE &&
        !element_same_value(&action->line->element, element))
        return FAIL(action->error, ERR_ELEMENT_CHANGED,
                    "its text has changed since the observation, and would be lost");
    if (line_is_window(action->line))
        return FAIL(action->error, ERR_NOT_EDITABLE, "a window has no value");
    if (!readback_begin(action, element) || !ticket_check(&action->call->ticket, action->error))
        return false;
    action->expected.text = value;
    enum delivery delivery =
        a11y_set_value(action_window_of(action, element), element, value, action->error);
    if (delivery != NOT_DELIVERED || action->error->code != ERR_UNSUPPORTED)
        return action_delivered(action, delivery);
    if (!(element->states & STATE_EDITABLE))
        return FAIL(action->error, ERR_NOT_EDITABLE, "%s has no value that can be set",
                    target_describe(action));
    return replace_by_keys(action, value);
}

static bool verify_value(struct action *action) {
    return readback_verify(action, NULL);
}

const struct verb_steps SET_VALUE_STEPS = {resolve_value, send_value, verify_value};

static bool resolve_selection(struct action *action) {
    if (!*action->request->text)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "text must not be empty");
    if (!target_element(action) || (action->line->element.states & STATE_PASSWORD &&
                                    !is_writable(action, &action->line->element)))
        return false;
    action->needs |= NEEDS_FRONT;
    action->deed = arena_printf(&action->call->arena, "select %s in %s",
                                shown(action, action->request->text), target_describe(action));
    return true;
}

// The offset in `raw` of what is at `offset` once its line endings are unified.
static size_t raw_offset(const char *raw, size_t offset) {
    const char *at = raw;
    for (; offset > 0; offset--)
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    return (size_t)(at - raw);
}

static bool find_range(struct action *action, struct a11y_text *range) {
    const struct request *request = action->request;
    const char *prefix = plain(action, request->prefix ? request->prefix : ""),
               *text = plain(action, request->text);
    const char *pattern = arena_printf(&action->call->arena, "%s%s%s", prefix, text,
                                       plain(action, request->suffix ? request->suffix : ""));
    const char *whole = plain(action, range->text), *found = strstr(whole, pattern);
    if (!found)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "text%s does not occur in the element",
                    request->prefix || request->suffix ? ", with that prefix and suffix," : "");
    if (strstr(found + 1, pattern))
        return FAIL(action->error, ERR_AMBIGUOUS,
                    "text occurs more than once; tell which by prefix or suffix");
    size_t start = (size_t)(found - whole) + strlen(prefix), end = start + strlen(text);
    range->start = raw_offset(range->text, request->selection.value == SELECT_AFTER ? end : start);
    range->end = raw_offset(range->text, request->selection.value == SELECT_BEFORE ? start : end);
    return true;
}

static bool send_selection(struct action *action) {
    const struct element *element = &action->now.element;
    const struct window *window = action_window_of(action, element);
    if (line_is_window(action->line))
        return FAIL(action->error, ERR_INVALID_ARGUMENT,
                    "element_index must be a control, not the window");
    if (!readback_begin(action, element))
        return false;
    action->expected = action->before;
    if (action->subject && !find_range(action, &action->expected))
        return false;
    // The focus comes first, because taking it selects all of some fields.
    enum delivery focusing = element->states & STATE_FOCUSED
                                 ? DELIVERED
                                 : a11y_perform(window, element, DO_FOCUS, action->error);
    if (action_delivered(action, focusing) &&
        !settle_catch_up(&action->scene, ANSWER_MS, action->error))
        return false;
    enum delivery selecting =
        action->subject ? a11y_select_text(window, element, &action->expected, action->error)
                        : NOT_DELIVERED;
    action->keeps_caret = true;
    if (selecting != NOT_DELIVERED || action->error->code != ERR_UNSUPPORTED)
        return action_delivered(action, selecting);
    action->subject = NULL;
    action->effect->note = "the element has no text selection, so it was only given the focus";
    return focusing == DELIVERED;
}

static bool verify_selection(struct action *action) {
    const struct a11y_text *expected = &action->expected;
    int64_t deadline = clock_now() + FOCUS_MS;
    for (struct a11y_text now; action->subject; watch_wait(clock_now() + FOCUS_RECHECK_MS)) {
        if (!a11y_read_text(&action->call->arena, action_window_of(action, action->subject),
                            action->subject, &now, action->error))
            return false;
        if (now.has_selection && now.start == expected->start && now.end == expected->end)
            action->effect->status = STATUS_VERIFIED;
        if (!now.has_selection || action->effect->status == STATUS_VERIFIED)
            break;
        if (!clock_left(deadline))
            return FAIL(action->error, ERR_NO_EFFECT,
                        "the element shows another selection than the one asked for");
    }
    return true;
}

const struct verb_steps SELECT_TEXT_STEPS = {resolve_selection, send_selection, verify_selection};
