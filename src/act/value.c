// Setting a whole value. In the foreground the element gets the focus, as it would from a person.
#include "act/approach.h"
#include "act/field.h"
#include "act/keyboard.h"
#include "act/readback.h"
#include "act/target.h"
#include "gate/send.h"

static bool resolve_value(struct step *step) {
    struct aim *aim = &step->plan.aim;
    if (!target_element(step) || !field_is_writable(step, &aim->line->element))
        return false;
    if (line_is_window(aim->line))
        return FAIL(step->gate.error, ERR_NOT_EDITABLE, "a window has no value");
    aim->guards_text = true;
    step->plan.description =
        arena_printf(&step->gate.call->arena, "set %s to %s", target_describe(step, aim),
                     field_shown(step, step->request->value));
    return true;
}

// Any other is focused afterwards, so that a value which it refuses leaves all as it was.
static bool takes_any_text(const struct element *element) {
    return element->states & STATE_EDITABLE && element->role != ROLE_COMBOBOX &&
           element->role != ROLE_SPINNER;
}

static bool take_focus(struct step *step) {
    struct gate *gate = &step->gate;
    enum delivery asked = field_ask_focus(step);
    bool clicks = asked == NOT_DELIVERED && gate->error->code == ERR_UNSUPPORTED &&
                  !rect_is_empty(step->plan.aim.now.visible);
    return (clicks
                ? approach_and_send(gate, (struct input){INPUT_CLICK, &step->plan.aim, .count = 1})
                : asked == DELIVERED) &&
           field_await_focus(step, false);
}

static bool replace_by_keys(struct step *step, const char *value) {
    // In a sheet, Ctrl+A would select every cell.
    bool cell = step->plan.aim.now.element.role == ROLE_CELL;
    if (!cell && !keyboard_press(step, (struct chord){MODIFIER_CTRL, 'a'}))
        return false;
    return *value ? keyboard_paste(step, value) : keyboard_press(step, (struct chord){0, K_DELETE});
}

static bool send_value(struct step *step) {
    struct gate *gate = &step->gate;
    struct aim *aim = &step->plan.aim;
    const struct element *element = &aim->now.element;
    const char *value = field_plain(step, step->request->value);
    if (!field_find(step) || !field_is_writable(step, element))
        return false;
    bool focuses_first = !gate->background && takes_any_text(element);
    if (focuses_first && !take_focus(step)) {
        if (gate->error->code != ERR_UNSUPPORTED && gate->error->code != ERR_FOCUS_REQUIRED)
            return false;
        field_note_no_focus(step);
    }
    if (!readback_begin(step, element))
        return false;
    field_note_filling(step, element);
    step->readback.expected.text = value;
    enum delivery delivery = gate_send(gate, &(struct input){INPUT_SET_VALUE, aim, .text = value});
    if (delivery != NOT_DELIVERED || gate->error->code != ERR_UNSUPPORTED)
        return delivery == DELIVERED;
    if (!(element->states & STATE_EDITABLE))
        return FAIL(gate->error, ERR_NOT_EDITABLE, "%s has no value that can be set",
                    target_describe(step, aim));
    if (gate->background || step->aftermath.misses_focus)
        return FAIL(gate->error, ERR_FOCUS_REQUIRED,
                    "its value can be set only with the keyboard, and it has no focus");
    return (focuses_first || take_focus(step)) && replace_by_keys(step, value);
}

static bool verify_value(struct step *step) {
    struct gate *gate = &step->gate;
    struct aim *aim = &step->plan.aim;
    if (!readback_verify(step, NULL))
        return false;
    if (!gate->background && !gate->field && !step->aftermath.misses_focus &&
        !(aim->now.element.states & STATE_FOCUSED) &&
        !(gate_pass(gate,
                    (struct input){INPUT_PERFORM, aim, .action = DO_FOCUS, .continues = true}) &&
          field_await_focus(step, true)))
        field_note_no_focus(step);
    step->aftermath.places_focus = !gate->background;
    return true;
}

const struct verb_row SET_VALUE_VERB = {resolve_value, send_value, verify_value};
