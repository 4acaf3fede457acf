// Selecting text, or placing the caret beside it.
#include <string.h>

#include "act/field.h"
#include "act/guard.h"
#include "act/keyboard.h"
#include "act/readback.h"
#include "act/target.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "desktop/senders.h"

enum { SHOW_MS = 1000, RECHECK_MS = 20 };
// Arrow keys between two looks at the caret, and characters that they may pass in all.
enum { PRESSES = 32, WALK_LIMIT = 2000 };
enum { FIRST_ACCENT = 0x300, FIRST_IDEOGRAPH = 0x4E00, LAST_IDEOGRAPH = 0x9FFF };

static bool resolve_selection(struct action *action) {
    if (!*action->request->text)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "text must not be empty");
    if (!target_element(action) || (action->line->element.states & STATE_PASSWORD &&
                                    !field_is_writable(action, &action->line->element)))
        return false;
    action->needs |= NEEDS_FRONT;
    action->description =
        arena_printf(&action->call->arena, "select %s in %s",
                     field_shown(action, action->request->text), target_describe(action));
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
    const char *prefix = field_plain(action, request->prefix ? request->prefix : ""),
               *text = field_plain(action, request->text);
    const char *pattern = arena_printf(&action->call->arena, "%s%s%s", prefix, text,
                                       field_plain(action, request->suffix ? request->suffix : ""));
    const char *whole = field_plain(action, range->text), *found = strstr(whole, pattern);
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
static bool walk_caret(struct action *action, size_t goal, unsigned modifiers) {
    const char *text = action->before.text;
    for (size_t last_distance = SIZE_MAX;;) {
        struct arena arena = {0};
        struct a11y_text now;
        bool read = field_catch_up(action) && guard_no_password(action, ERR_KEY_DENIED) &&
                    desktop->a11y.read_text(&arena, action_window_of(action, action->subject),
                                            action->subject, &now, action->error);
        bool same = read && strcmp(now.text, text) == 0;
        arena_finish(&arena);
        if (!same)
            return read &&
                   FAIL(action->error, ERR_ELEMENT_CHANGED, "the element's text has just changed");
        if (!field_has_focus(action))
            return FAIL(action->error, ERR_FOCUS_REQUIRED, "the element has lost the focus");
        // The first key only ends an earlier selection.
        bool collapsing = !modifiers && now.start != now.end;
        size_t distance = collapsing ? SIZE_MAX - 1 : MAX_OF(goal, now.end) - MIN_OF(goal, now.end);
        if (distance == 0)
            return true;
        if (distance >= last_distance)
            return FAIL(action->error, ERR_NO_EFFECT,
                        "the element has no text selection, and arrow keys did not reach the text");
        last_distance = distance;
        struct chord arrow = {modifiers, collapsing || goal > now.end ? K_RIGHT : K_LEFT};
        for (int left = collapsing ? 1 : presses_between(text, goal, now.end); left > 0; left--)
            if (!keyboard_press(action, arrow, "keys"))
                return false;
    }
}

// GTK 4.18 tells where the caret is, but has no request that moves it.
static bool has_caret_for_keys(const struct action *action) {
    const struct element *field = action->subject;
    return field && field->states & STATE_EDITABLE && field->role != ROLE_CELL &&
           action->before.has_selection;
}

static bool select_by_keys(struct action *action) {
    const struct a11y_text *range = &action->expected;
    if (characters_between(range->text, action->before.end, range->start) +
            characters_between(range->text, range->start, range->end) >
        WALK_LIMIT)
        return FAIL(action->error, ERR_UNSUPPORTED,
                    "this element selects only by arrow keys, over at most %d characters from the "
                    "caret; click near the text first, or drag across it",
                    WALK_LIMIT);
    return guard_also(action, NEEDS_KEYBOARD) && field_await_focus(action) &&
           walk_caret(action, range->start, 0) && walk_caret(action, range->end, MODIFIER_SHIFT);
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
    enum delivery focusing = field_ask_focus(action);
    if (action_delivered(action, focusing) && !field_catch_up(action))
        return false;
    enum delivery selecting =
        action->subject
            ? desktop->send->a11y.select_text(window, element, &action->expected, action->error)
            : NOT_DELIVERED;
    action->keeps_caret = true;
    if (selecting != NOT_DELIVERED || action->error->code != ERR_UNSUPPORTED)
        return action_delivered(action, selecting);
    if (has_caret_for_keys(action))
        return focusing == DELIVERED && select_by_keys(action);
    if (action->precedes_steps)
        return FAIL(action->error, ERR_UNSUPPORTED,
                    "the element has no text selection, which the steps after this would rely on");
    action->subject = NULL;
    action->effect->note = "the element has no text selection, so it was only given the focus";
    return focusing == DELIVERED;
}

static bool verify_selection(struct action *action) {
    const struct a11y_text *expected = &action->expected;
    int64_t deadline = clock_now() + SHOW_MS;
    for (struct a11y_text now; action->subject; desktop->watch.wait(clock_now() + RECHECK_MS)) {
        if (!desktop->a11y.read_text(&action->call->arena,
                                     action_window_of(action, action->subject), action->subject,
                                     &now, action->error))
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
