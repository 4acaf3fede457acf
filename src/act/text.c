// Typing text and setting a value.
#include <string.h>

#include "act/field.h"
#include "act/guard.h"
#include "act/keyboard.h"
#include "act/readback.h"
#include "act/target.h"
#include "observe/owner.h"
#include "tree/render.h"
#include "tree/vocabulary.h"
#include "desktop/senders.h"

static bool resolve_typing(struct action *action) {
    const struct request *request = action->request;
    struct arena *arena = &action->call->arena;
    if (!*request->text)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "text must not be empty");
    if ((action->line || request->element_index.given) &&
        !(target_element(action) && field_is_writable(action, &action->line->element)))
        return false;
    if (!request->background.value || request->input_mode.value > MODE_UIA)
        action->needs |= NEEDS_KEYBOARD;
    const struct line *into = action->line || action->follows_input
                                  ? action->line
                                  : listing_focused(&action->basis->listing);
    action->description = arena_printf(arena, "type %s into %s", field_shown(action, request->text),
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
    enum delivery delivery = desktop->send->a11y.insert_text(action_window_of(action, field), field,
                                                             text, action->error);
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
    return field_is_writable(action, action->focused) &&
           (action->request->background.value || field_focus(action));
}

static bool send_typing(struct action *action) {
    enum input_mode mode = action->request->input_mode.value;
    const char *text = field_plain(action, action->request->text);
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
    return readback_verify(action, field_plain(action, action->request->text));
}

const struct verb_steps TYPE_TEXT_STEPS = {resolve_typing, send_typing, verify_typing};

static bool resolve_value(struct action *action) {
    if (!target_element(action) || !field_is_writable(action, &action->line->element))
        return false;
    action->description =
        arena_printf(&action->call->arena, "set %s to %s", target_describe(action),
                     field_shown(action, action->request->value));
    return true;
}

static bool replace_by_keys(struct action *action, const char *value) {
    // In a sheet, Ctrl+A would select every cell.
    bool cell = action->now.element.role == ROLE_CELL;
    if (!guard_also(action, NEEDS_KEYBOARD) || !field_focus(action) ||
        (!cell && !keyboard_press(action, (struct chord){MODIFIER_CTRL, 'a'}, "keys")))
        return false;
    return *value ? keyboard_paste(action, value)
                  : keyboard_press(action, (struct chord){0, K_DELETE}, "keys");
}

static bool send_value(struct action *action) {
    const struct element *element = &action->now.element;
    const char *value = field_plain(action, action->request->value);
    if (!field_is_writable(action, element))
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
    enum delivery delivery = desktop->send->a11y.set_value(action_window_of(action, element),
                                                           element, value, action->error);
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
