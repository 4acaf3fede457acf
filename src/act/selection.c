// Selecting text, or placing the caret beside it.
#include <string.h>

#include "act/field.h"
#include "act/readback.h"
#include "act/target.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "desktop/desktop.h"
#include "gate/send.h"
#include "gate/window_check.h"
#include "observe/content.h"

enum { SHOW_MS = 1000, RECHECK_MS = 20 };
// Arrow keys between two looks at the caret, and characters that they may pass in all.
enum { PRESSES = 32, WALK_LIMIT = 2000 };
enum { FIRST_ACCENT = 0x300, FIRST_IDEOGRAPH = 0x4E00, LAST_IDEOGRAPH = 0x9FFF };

static bool resolve_selection(struct step *step) {
    if (!*step->request->text)
        return FAIL(step->gate.error, ERR_INVALID_ARGUMENT, "text must not be empty");
    if (!target_element(step) || (step->plan.aim.line->element.states & STATE_PASSWORD &&
                                  !field_is_writable(step, &step->plan.aim.line->element)))
        return false;
    step->plan.needs_foreground = true;
    step->plan.description = arena_printf(&step->gate.call->arena, "select %s in %s",
                                          field_shown(step, step->request->text),
                                          target_describe(step, &step->plan.aim));
    return true;
}

// The offset in `raw` of what is at `offset` once its line endings are unified.
static size_t raw_offset(const char *raw, size_t offset) {
    const char *at = raw;
    for (; offset > 0; offset--)
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    return (size_t)(at - raw);
}

static bool find_range(struct step *step, struct a11y_text *range) {
    const struct request *request = step->request;
    const char *prefix = field_plain(step, request->prefix ? request->prefix : ""),
               *text = field_plain(step, request->text);
    const char *pattern = arena_printf(&step->gate.call->arena, "%s%s%s", prefix, text,
                                       field_plain(step, request->suffix ? request->suffix : ""));
    const char *whole = field_plain(step, range->text), *found = strstr(whole, pattern);
    if (!found)
        return FAIL(step->gate.error, ERR_INVALID_ARGUMENT, "text%s does not occur in the element",
                    request->prefix || request->suffix ? ", with that prefix and suffix," : "");
    if (strstr(found + 1, pattern))
        return FAIL(step->gate.error, ERR_AMBIGUOUS,
                    "text occurs more than once; tell which by prefix or suffix");
    size_t start = (size_t)(found - whole) + strlen(prefix), end = start + strlen(text);
    range->start = raw_offset(range->text, request->selection.value == SELECT_AFTER ? end : start);
    range->end = raw_offset(range->text, request->selection.value == SELECT_BEFORE ? start : end);
    return true;
}

static size_t characters_between(const char *text, size_t a, size_t b) {
    return text_count(text + MIN_OF(a, b)) - text_count(text + MAX_OF(a, b));
}

// An arrow key passes an accent or a joined emoji along with its neighbour, so only characters
// that surely take a press of their own are counted.
static int presses_between(const char *text, size_t a, size_t b) {
    int presses = 0;
    for (const char *at = text + MIN_OF(a, b); at < text + MAX_OF(a, b) && presses < PRESSES;) {
        uint32_t character = text_next(&at);
        presses += (character < FIRST_ACCENT && character != '\r') ||
                   (character >= FIRST_IDEOGRAPH && character <= LAST_IDEOGRAPH);
    }
    return MAX_OF(presses, 1);
}

// With Shift it is the selection's end that moves.
static bool walk_caret(struct step *step, size_t goal, unsigned modifiers) {
    const char *text = step->readback.before.text;
    for (size_t last_distance = SIZE_MAX;;) {
        struct arena arena = {0};
        struct a11y_text now;
        bool read = check_window(&step->gate) &&
                    content_read_text(&arena, &step->gate.scene, step->readback.subject, &now,
                                      step->gate.error);
        bool same = read && strcmp(now.text, text) == 0;
        arena_finish(&arena);
        if (!same)
            return read && FAIL(step->gate.error, ERR_ELEMENT_CHANGED,
                                "the element's text has just changed");
        // The first key only ends an earlier selection.
        bool collapsing = !modifiers && now.start != now.end;
        size_t distance = collapsing ? SIZE_MAX - 1 : MAX_OF(goal, now.end) - MIN_OF(goal, now.end);
        if (distance == 0)
            return true;
        if (distance >= last_distance)
            return FAIL(step->gate.error, ERR_NO_EFFECT,
                        "the element has no text selection, and arrow keys did not reach the text");
        last_distance = distance;
        struct chord arrow = {modifiers, collapsing || goal > now.end ? K_RIGHT : K_LEFT};
        for (int done = 0; done < (collapsing ? 1 : presses_between(text, goal, now.end)); done++)
            if (!gate_pass(&step->gate,
                           (struct input){INPUT_CHORD, .chord = arrow, .continues = done > 0}))
                return false;
    }
}

// GTK 4.18 tells where the caret is, but has no request that moves it.
static bool has_caret_for_keys(const struct step *step) {
    const struct element *field = step->readback.subject;
    return field && field->states & STATE_EDITABLE && field->role != ROLE_CELL &&
           step->readback.before.has_selection;
}

static bool select_by_keys(struct step *step) {
    const struct a11y_text *range = &step->readback.expected;
    if (characters_between(range->text, step->readback.before.end, range->start) +
            characters_between(range->text, range->start, range->end) >
        WALK_LIMIT)
        return FAIL(step->gate.error, ERR_UNSUPPORTED,
                    "this element selects only by arrow keys, over at most %d characters from the "
                    "caret; click near the text first, or drag across it",
                    WALK_LIMIT);
    return field_await_focus(step, false) && walk_caret(step, range->start, 0) &&
           walk_caret(step, range->end, MODIFIER_SHIFT);
}

static bool send_selection(struct step *step) {
    struct gate *gate = &step->gate;
    struct aim *aim = &step->plan.aim;
    struct readback *readback = &step->readback;
    if (line_is_window(aim->line))
        return FAIL(gate->error, ERR_INVALID_ARGUMENT,
                    "element_index must be a control, not the window");
    if (!field_find(step) || !readback_begin(step, &aim->now.element))
        return false;
    readback->expected = readback->before;
    if (readback->subject && !find_range(step, &readback->expected))
        return false;
    // The focus comes first, because taking it selects all of some fields.
    enum delivery focusing = field_ask_focus(step);
    if (focusing != DELIVERED && gate->error->code != ERR_UNSUPPORTED)
        return false;
    step->aftermath.keeps_caret = true;
    if (focusing != DELIVERED)
        field_note_no_focus(step);
    if (readback->subject) {
        enum delivery selecting =
            gate_send(gate, &(struct input){INPUT_SELECT_TEXT, aim, .range = &readback->expected});
        if (selecting != NOT_DELIVERED || gate->error->code != ERR_UNSUPPORTED)
            return selecting == DELIVERED;
    }
    if (has_caret_for_keys(step))
        return focusing == DELIVERED && select_by_keys(step);
    readback->subject = NULL;
    step->aftermath.shortfall = "the element has no text selection";
    step->effect->note = "the element has no text selection, so it was only given the focus";
    return focusing == DELIVERED;
}

static bool verify_selection(struct step *step) {
    const struct readback *readback = &step->readback;
    struct gate *gate = &step->gate;
    // A request for the focus can be taken and have no effect.
    if (!step->aftermath.misses_focus && !field_await_focus(step, true))
        field_note_no_focus(step);
    for (int64_t deadline = clock_now() + SHOW_MS; readback->subject;) {
        struct arena arena = {0};
        struct a11y_text now;
        bool read = content_read_text(&arena, &gate->scene, readback->subject, &now, gate->error);
        arena_finish(&arena);
        if (!read || !now.has_selection)
            return read;
        if (now.start == readback->expected.start && now.end == readback->expected.end) {
            step->effect->status = STATUS_VERIFIED;
            break;
        }
        if (!clock_left(deadline))
            return FAIL(gate->error, ERR_NO_EFFECT,
                        "the element shows another selection than the one asked for");
        desktop->watch.wait(clock_now() + RECHECK_MS);
    }
    return true;
}

const struct verb_row SELECT_TEXT_VERB = {resolve_selection, send_selection, verify_selection};
