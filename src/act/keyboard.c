// Key presses, typing by key events, and pasting.
#include "act/keyboard.h"

#include "act/guard.h"
#include "base/text.h"
#include "desktop/senders.h"
#include "observe/settle.h"
#include "policy/keys.h"
#include "tree/render.h"

// GTK shows a button as pressed for 250 ms before a key activates it.
enum { BUTTON_PRESS_MS = 500 };
enum { CHUNK = 32, CHUNK_ANSWER_MS = 3000 };

bool keyboard_press(struct action *action, struct chord chord, const char *via) {
    if (!guard_freeze_for_keys(action))
        return false;
    action_commit(action, via);
    bool pressed = desktop->send->input.press(chord, action->error);
    guard_thaw();
    return pressed;
}

// Sends some of the text, and moves `*text` past it.
static bool type_chunk(struct action *action, const char **text) {
    if (**text == '\n' || **text == '\t')
        return keyboard_press(action, (struct chord){0, *(*text)++ == '\n' ? K_RETURN : K_TAB},
                              "keys");
    uint32_t characters[CHUNK];
    size_t count = 0;
    for (const char *at = *text; count < CHUNK && (unsigned char)*at >= ' ';)
        characters[count++] = text_next(&at);
    if (!guard_freeze_for_keys(action))
        return false;
    action_commit(action, "keys");
    count = desktop->send->input.type(characters, count, action->error);
    guard_thaw();
    *text += text_prefix_size(*text, count);
    return count > 0;
}

// A tree that trails its window would still show the focus in the field that has been left.
static bool await_keys(struct action *action, char last) {
    bool leaves =
        last == '\t' ||
        (last == '\n' && !(action->focused && action_is_many_lines(action, action->focused)));
    return settle_catch_up(&action->scene, CHUNK_ANSWER_MS, action->error) &&
           ticket_sleep(&action->call->ticket,
                        leaves ? desktop->watch.tree_lag(&action->scene.members[0]) : 0,
                        action->error);
}

bool keyboard_type(struct action *action, const char *text) {
    const char *rest = text;
    // Any key can move the focus, so it is looked at again after each chunk.
    while (type_chunk(action, &rest)) {
        if (!*rest)
            return true;
        if (!await_keys(action, rest[-1]) || !guard_no_password(action, ERR_NOT_EDITABLE))
            break;
    }
    return action->sent &&
           FAIL(action->error, action->error->code, "%s; %zu of %zu characters were sent",
                action->error->message, text_count(text) - text_count(rest), text_count(text));
}

void keyboard_return_clipboard(struct action *action) {
    if (!action->effect->clipboard.used)
        return;
    action->effect->clipboard.restored = desktop->send->clipboard.restore();
    action->effect->clipboard.retained = desktop->send->clipboard.is_lent();
}

bool keyboard_paste(struct action *action, const char *text) {
    bool lent = desktop->send->clipboard.lend(text, &action->scene.members[0], action->error) &&
                guard_freeze_for_keys(action);
    if (lent && !desktop->send->clipboard.is_lent()) {
        guard_thaw();
        return FAIL(action->error, ERR_CLIPBOARD, "somebody copied just before the paste");
    }
    if (!lent) {
        desktop->send->clipboard.restore();
        return false;
    }
    action_commit(action, "clipboard");
    action->effect->clipboard.used = action->effect->clipboard.retained = true;
    bool pressed = desktop->send->input.press((struct chord){MODIFIER_CTRL, 'v'}, action->error);
    guard_thaw();
    return pressed;
}

static bool resolve_key(struct action *action) {
    const struct request *request = action->request;
    struct arena *arena = &action->call->arena;
    action->needs |= NEEDS_KEYBOARD;
    action->description = arena_printf(arena, "press %s", quoted(arena, request->key, 80));
    return keys_parse(request->key, request->app_set, &action->chord, action->error) &&
           keys_allow(action->chord, action->error);
}

static struct expectation expect_of_key(const struct action *action) {
    uint32_t key = action->chord.key;
    bool in_text = action->focused && (action->focused->role == ROLE_CELL ||
                                       action_is_many_lines(action, action->focused));
    if (action->chord.modifiers & MODIFIER_ALT ||
        ((key == K_RETURN || key == K_PAD_ENTER || key == ' ') && !in_text))
        return (struct expectation){BUTTON_PRESS_MS, false};
    return (struct expectation){0, !(action->chord.modifiers & MODIFIER_CTRL)};
}

static bool send_key(struct action *action) {
    if (!keys_leave_text_alone(action->chord) && !guard_no_password(action, ERR_KEY_DENIED))
        return false;
    action->expectation = expect_of_key(action);
    action->keeps_caret = true;
    return keyboard_press(action, action->chord, "keys");
}

const struct verb_steps PRESS_KEY_STEPS = {resolve_key, send_key, NULL};
