#include "desktop/win32/seam.h"

#include <string.h>

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"
#include "desktop/win32/a11y/route.h"

enum {
    // Short, because an action that opens a modal dialog answers only when that closes.
    PERFORM_MS = 1000,
    CHANGE_MS = 3000,
};

bool win32_a11y_read_tree(struct arena *arena, const struct window *window, struct a11y_tree *tree,
                          struct error *error) {
    return control_answers(native_window(window->handle), error) &&
           route_read_tree(arena, window, (struct search){0}, tree, error);
}

static void detach(struct element *element) {
    element->parent = element->first_child = element->last_child = element->next = NULL;
}

static bool read_element(struct call *call) {
    call->element = call->provider->read_element(call);
    return call->element;
}

static bool read_about(struct arena *arena, const struct window *window,
                       const struct element *element, bool (*work)(struct call *call),
                       struct call *answer, struct error *error) {
    return control_answers(native_window(element->window), error) &&
           call_read(route_call_about(window, element), work, arena, answer, error);
}

bool win32_a11y_read_element(struct arena *arena, const struct window *window,
                             const struct element *element, struct element *now,
                             struct error *error) {
    struct call answer;
    if (!read_about(arena, window, element, read_element, &answer, error))
        return false;
    const struct element *root = route_describe_window(arena, window);
    *now = strcmp(element->key, root->key) == 0 ? *root : *answer.element;
    detach(now);
    return true;
}

static bool read_focus(struct call *call) {
    // Whatever a provider makes of a native password field, it is one.
    HWND focus = control_with_focus(call->window);
    bool edit = control_is_edit(control_kind(call, focus));
    if (!call->provider->read_focus(call))
        return false;
    if (!edit || (call->element && key_control(call->element->key) == focus))
        return true;
    // It must have the key that it has in the tree, or it would seem that the focus had moved.
    call->element = call_read_tree_again(call) ? route_focused_edit(call) : NULL;
    return call->element || MESSAGE_PROVIDER.read_focus(call);
}

// The element that the application will give the focus back to, if it is still there.
static struct element *former_focus(struct arena *arena, const struct window *window) {
    struct element former = {.key = route_last_focus(window), .window = window->handle};
    struct call answer;
    struct error ignored;
    if (!former.key || !read_about(arena, window, &former, read_element, &answer, &ignored))
        return NULL;
    return answer.element;
}

bool win32_a11y_read_focus(struct arena *arena, const struct window *window,
                           const struct element *likely, struct element **focused,
                           struct error *error) {
    if (!control_answers(native_window(window->handle), error))
        return false;
    const struct provider *provider = route_for_focus(window, error);
    if (!provider)
        return false;
    bool active = control_with_focus(native_window(window->handle));
    bool usable =
        likely && likely->window == window->handle && route_for_key(likely->key) == provider;
    struct call answer;
    if (!call_read(call_create(window, provider, usable ? likely->key : NULL), read_focus, arena,
                   &answer, error))
        return false;

    *focused = answer.element;
    if (active)
        route_note_focus(window, *focused);
    else if (!*focused)
        *focused = former_focus(arena, window);
    if (*focused) {
        (*focused)->states |= STATE_FOCUSED;
        detach(*focused);
    }
    return true;
}

static bool read_text(struct call *call) {
    if (!read_element(call))
        return false;
    const struct element *element = call->element;
    if (element->states & STATE_PASSWORD)
        return FAIL(&call->error, ERR_UNSUPPORTED, "A password field is never read.");
    if (call->provider->read_text(call))
        return true;
    call->text = (struct a11y_text){.text = element->value};
    return call->error.code == ERR_UNSUPPORTED && element->value && !element->value_length;
}

bool win32_a11y_read_text(struct arena *arena, const struct window *window,
                          const struct element *element, struct a11y_text *text,
                          struct error *error) {
    struct call answer;
    if (!read_about(arena, window, element, read_text, &answer, error))
        return false;
    *text = answer.text;
    return true;
}

// Patterns and messages reach controls that a user could not, so a user's limits are checked here.
// This is a call of its own, so that an application which hangs now has certainly done nothing.
static bool is_operable(const struct window *window, const struct element *element,
                        enum element_action action, struct error *error) {
    struct arena scratch = {0};
    struct element now;
    bool read = win32_a11y_read_element(&scratch, window, element, &now, error);
    arena_finish(&scratch);
    if (!read)
        return false;
    if (!IsWindowEnabled(native_window(element->window)))
        return FAIL(error, ERR_WINDOW_CHANGED,
                    "The window takes no input while its dialog is open.");
    if ((now.states & STATE_DISABLED) && action != DO_SCROLL_INTO_VIEW)
        return FAIL(error, ERR_ELEMENT_CHANGED, "The element is disabled.");
    if (action && !(now.actions & action))
        return FAIL(error, ERR_UNSUPPORTED, "The element does not offer that action.");
    if (!action && (now.states & STATE_PASSWORD))
        return FAIL(error, ERR_NOT_EDITABLE, "A password field is left to the user.");
    return true;
}

static bool perform(struct call *call) {
    call->delivery = call->provider->perform(call, call->action);
    return true;
}

enum delivery win32_a11y_perform(const struct window *window, const struct element *element,
                                 enum element_action action, struct error *error) {
    if (!is_operable(window, element, action, error))
        return NOT_DELIVERED;
    struct call *call = route_call_about(window, element);
    call->action = action;
    return call_act(call, perform, PERFORM_MS, error);
}

static enum delivery change(const struct window *window, const struct element *element,
                            bool (*work)(struct call *call), struct a11y_text text,
                            struct error *error) {
    if (!is_operable(window, element, 0, error))
        return NOT_DELIVERED;
    struct call *call = route_call_about(window, element);
    call->text = text;
    call->text.text = arena_strdup(&call->arena, text.text);
    return call_act(call, work, CHANGE_MS, error);
}

// Only native edits can insert exactly, whichever route found them.
static bool insert_text(struct call *call) {
    call->delivery = MESSAGE_PROVIDER.insert_text(call, call->text.text);
    return true;
}

enum delivery win32_a11y_insert_text(const struct window *window, const struct element *element,
                                     const char *text, struct error *error) {
    return change(window, element, insert_text, (struct a11y_text){.text = text}, error);
}

static bool set_value(struct call *call) {
    call->delivery = call->provider->set_value(call, call->text.text);
    return true;
}

enum delivery win32_a11y_set_value(const struct window *window, const struct element *element,
                                   const char *value, struct error *error) {
    return change(window, element, set_value, (struct a11y_text){.text = value}, error);
}

static bool select_text(struct call *call) {
    call->delivery = call->provider->select_text
                         ? call->provider->select_text(call, &call->text)
                         : REFUSE(call, ERR_UNSUPPORTED, "The control's text cannot be selected.");
    return true;
}

enum delivery win32_a11y_select_text(const struct window *window, const struct element *element,
                                     const struct a11y_text *range, struct error *error) {
    return change(window, element, select_text, *range, error);
}

bool win32_a11y_read_area(struct arena *arena, const struct window *window, struct rect area,
                          struct a11y_tree *tree, struct error *error) {
    (void)area; // TODO
    return win32_a11y_read_tree(arena, window, tree, error);
}

const char *win32_a11y_key_at(struct arena *arena, const struct window *window,
                              struct point point) {
    (void)arena, (void)window, (void)point;
    return NULL; // TODO
}
