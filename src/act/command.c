// An element's named actions, and commands to a window.
#include "act/guard.h"
#include "act/pointer.h"
#include "act/target.h"
#include "base/text.h"
#include "tree/vocabulary.h"
#include "desktop/senders.h"

// By enum window_command.
static const char *const WINDOW_WORDS[] = {"raise",   "minimize", "maximize",
                                           "restore", "close",    NULL};

static int find_word(const char *const *words, const char *text) {
    for (int i = 0; words[i]; i++)
        if (text_same_word(words[i], text))
            return i;
    return -1;
}

// The app tool set's prompts also use the names of UI Automation's patterns.
static const char *plain_word(const char *word, const struct element *element) {
    if (text_same_word(word, "ExpandCollapse"))
        return element->states & STATE_EXPANDED ? "collapse" : "expand";
    if (text_same_word(word, "SelectionItem"))
        return "select";
    return text_same_word(word, "ScrollItem") ? "scroll_into_view" : word;
}

static bool resolve_secondary(struct action *action) {
    if (!target_element(action))
        return false;
    const char *word = plain_word(action->request->action, &action->line->element);
    int command = find_word(WINDOW_WORDS, word), bit = find_word(ACTION_WORDS, word);
    if (command < 0 && bit < 0)
        return FAIL(
            action->error, ERR_INVALID_ARGUMENT,
            "action must be one of invoke, toggle, select, expand, collapse, scroll_into_view, "
            "scroll_up, scroll_down, scroll_left, scroll_right, or for a window raise, "
            "minimize, maximize, restore, close");
    bool scrolls = bit >= 0 && 1 << bit >= DO_SCROLL_UP;
    if (line_is_window(action->line) ? command < 0 && !scrolls : command >= 0)
        return FAIL(action->error, ERR_INVALID_ARGUMENT,
                    "action %s is %sfor a window or dialog, such as element 0",
                    command < 0 ? ACTION_WORDS[bit] : WINDOW_WORDS[command],
                    command < 0 ? "not " : "only ");
    if (command >= 0)
        action->needs |= ANY_LAYOUT;
    if (command >= 0 && command != WINDOW_MINIMIZE && command != WINDOW_CLOSE &&
        action->request->background.value)
        return FAIL(action->error, ERR_FOCUS_REQUIRED, "that cannot be done in the background");
    action->element_action = command >= 0 ? (unsigned)command : 1u << bit;
    action->description = arena_printf(&action->call->arena, "%s %s",
                                       command >= 0 ? WINDOW_WORDS[command] : ACTION_WORDS[bit],
                                       target_describe(action));
    return true;
}

static bool command_window(struct action *action, window_handle handle,
                           enum window_command command) {
    const struct window *window = scene_member(&action->scene, handle);
    if (!window)
        return FAIL(action->error, ERR_ELEMENT_CHANGED, "that dialog has closed");
    if (!ticket_check(&action->call->ticket, action->error))
        return false;
    bool requested = command == WINDOW_ACTIVATE
                         ? guard_activate(action->call, &action->scene, window, action->error)
                         : desktop->send->request_window(window, command, action->error);
    if (requested)
        action_commit(action, "window");
    return requested;
}

static bool send_secondary(struct action *action) {
    if (action->needs & ANY_LAYOUT)
        return command_window(action, action->line->surface, action->element_action);
    const struct element *element = &action->now.element;
    enum element_action wanted = action->element_action;
    // Toolkits have one action for both, which would do the opposite.
    if ((wanted == DO_EXPAND && element->states & STATE_EXPANDED) ||
        (wanted == DO_COLLAPSE && element->states & STATE_COLLAPSED))
        return FAIL(action->error, ERR_ELEMENT_CHANGED, "%s is already %s", target_describe(action),
                    wanted == DO_EXPAND ? "expanded" : "collapsed");
    if ((wanted == DO_EXPAND || wanted == DO_COLLAPSE) &&
        !(element->actions & (DO_EXPAND | DO_COLLAPSE)) && element->role != ROLE_COMBOBOX)
        return FAIL(action->error, ERR_UNSUPPORTED, "%s neither expands nor collapses",
                    target_describe(action));
    if (!ticket_check(&action->call->ticket, action->error))
        return false;
    if (!line_is_window(action->line)) {
        enum delivery delivery = desktop->send->a11y.perform(action_window_of(action, element),
                                                             element, wanted, action->error);
        if (delivery != NOT_DELIVERED || action->error->code != ERR_UNSUPPORTED ||
            wanted < DO_SCROLL_UP)
            return action_delivered(action, delivery);
    }
    enum direction direction = wanted == DO_SCROLL_UP     ? DIRECTION_UP
                               : wanted == DO_SCROLL_DOWN ? DIRECTION_DOWN
                               : wanted == DO_SCROLL_LEFT ? DIRECTION_LEFT
                                                          : DIRECTION_RIGHT;
    return guard_also(action, NEEDS_POINTER) && pointer_scroll_pages(action, direction, 1);
}

const struct verb_steps SECONDARY_ACTION_STEPS = {resolve_secondary, send_secondary, NULL};

static bool resolve_activate(struct action *action) {
    action->needs |= ANY_LAYOUT;
    action->description = "bring the window to the front";
    action->expectation.in_pixels = true;
    return true;
}

static bool send_activate(struct action *action) {
    return command_window(action, scene_keyboard_window(&action->scene)->handle, WINDOW_ACTIVATE);
}

const struct verb_steps ACTIVATE_STEPS = {resolve_activate, send_activate, NULL};
