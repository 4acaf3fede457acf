#include "desktop/win32/a11y/provider.h"

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"
#include "desktop/win32/a11y/message/button.h"
#include "desktop/win32/a11y/message/edit.h"
#include "desktop/win32/a11y/message/list.h"
#include "desktop/win32/a11y/message/menu.h"
#include "desktop/win32/a11y/message/range.h"
#include "desktop/win32/a11y/message/tree.h"

// Whether the key names a part of its control. UIA hands over keys of whole controls only.
static bool names_part(const char *key) {
    return key_route(key) == KEY_MESSAGE && *key_detail(key);
}

// The control that the key names, if it is an edit.
static HWND edit_of(struct call *call) {
    HWND control = key_control(call->key);
    return control_is_edit(control_kind(call, control)) ? control : NULL;
}

static bool read_tree(struct call *call) {
    return message_read_tree(call, NULL);
}

static bool read_focus(struct call *call) {
    HWND focus = control_with_focus(call->window);
    if (focus && !message_suffices(call, focus))
        return FAIL(&call->error, ERR_TIMEOUT, "The application does not say what has the focus.");
    call->element = focus ? message_describe(call, focus) : NULL;
    return true;
}

static struct element *read_element(struct call *call) {
    HWND control = key_control(call->key);
    if (!control_is_present(call, control))
        return call_element_gone(call);
    if (!names_part(call->key))
        return message_describe(call, control);
    if (menu_owns_key(call->key))
        return menu_read(call);
    return control_kind(call, control) == CONTROL_COMBO_BOX ? combo_read_choice(call, control)
                                                            : list_read_item(call, control);
}

static bool read_cells(struct call *call) {
    HWND control = key_control(call->key);
    if (!names_part(call->key) && control_kind(call, control) == CONTROL_LIST_BOX)
        return list_read_cells(call, control);
    return FAIL(&call->error, ERR_UNSUPPORTED, "The control cannot be read by row and column.");
}

static bool read_text(struct call *call) {
    HWND edit = edit_of(call);
    if (edit)
        return edit_read_text(call, edit, &call->text);
    return FAIL(&call->error, ERR_UNSUPPORTED, "The control has no text of its own.");
}

static const char *read_selection(struct call *call) {
    HWND edit = edit_of(call);
    return edit ? edit_read_selection(call, edit) : NULL;
}

static enum delivery give_focus(struct call *call, HWND control) {
    if (control_with_focus(call->window) == control)
        return DELIVERED;
    // Only a thread that shares the control's input queue may move its focus.
    DWORD own = GetCurrentThreadId(), other = GetWindowThreadProcessId(control, NULL);
    if (!call_has_time(call))
        return NOT_DELIVERED;
    if (!AttachThreadInput(own, other, TRUE))
        return REFUSE(call, ERR_UNSUPPORTED, "The control's focus cannot be set from outside.");
    SetFocus(control);
    AttachThreadInput(own, other, FALSE);
    return DELIVERED;
}

// As a click on the scroll bar does it: some applications catch up only when the scrolling ends.
static enum delivery scroll(struct call *call, HWND control, UINT message, WPARAM request) {
    enum delivery delivery = control_change(call, control, message, request, 0);
    if (delivery == DELIVERED)
        control_send(call, control, message, SB_ENDSCROLL, 0);
    return delivery;
}

static enum delivery perform(struct call *call, enum element_action action) {
    HWND control = key_control(call->key);
    if (names_part(call->key) && menu_owns_key(call->key))
        return menu_invoke(call);
    if (names_part(call->key))
        return control_kind(call, control) == CONTROL_COMBO_BOX
                   ? combo_select_choice(call, control)
                   : list_perform_on_item(call, control, action);
    switch (action) {
    case DO_INVOKE:
    case DO_TOGGLE:
    case DO_SELECT:
        return button_press(call, control);
    case DO_EXPAND:
    case DO_COLLAPSE:
        return control_change(call, control, CB_SHOWDROPDOWN, action == DO_EXPAND, 0);
    case DO_SCROLL_UP:
        return scroll(call, control, WM_VSCROLL, SB_PAGEUP);
    case DO_SCROLL_DOWN:
        return scroll(call, control, WM_VSCROLL, SB_PAGEDOWN);
    case DO_SCROLL_LEFT:
        return scroll(call, control, WM_HSCROLL, SB_PAGELEFT);
    case DO_SCROLL_RIGHT:
        return scroll(call, control, WM_HSCROLL, SB_PAGERIGHT);
    case DO_FOCUS:
        return give_focus(call, control);
    default:
        return REFUSE(call, ERR_UNSUPPORTED, "The control does not offer that action.");
    }
}

static enum delivery insert_text(struct call *call, const char *text) {
    HWND edit = edit_of(call);
    if (edit)
        return edit_insert_text(call, edit, text);
    return REFUSE(call, ERR_UNSUPPORTED, "The control takes no text by message.");
}

static enum delivery set_value(struct call *call, const char *value) {
    HWND control = key_control(call->key);
    switch (control_kind(call, control)) {
    case CONTROL_EDIT:
    case CONTROL_RICH_EDIT:
        return edit_set_value(call, control, value);
    case CONTROL_COMBO_BOX:
        return combo_set_value(call, control, value);
    case CONTROL_SLIDER:
        return slider_set_value(call, control, value);
    case CONTROL_TABS:
        return tabs_set_value(call, control, value);
    default:
        return REFUSE(call, ERR_UNSUPPORTED, "The control has no value that can be set.");
    }
}

static enum delivery select_text(struct call *call, const struct a11y_text *range) {
    HWND edit = edit_of(call);
    if (edit)
        return edit_select_text(call, edit, range);
    return REFUSE(call, ERR_UNSUPPORTED, "The control has no text that can be selected.");
}

const struct provider MESSAGE_PROVIDER = {
    .read_tree = read_tree,
    .read_focus = read_focus,
    .read_element = read_element,
    .read_text = read_text,
    .read_cells = read_cells,
    .read_selection = read_selection,
    .perform = perform,
    .insert_text = insert_text,
    .set_value = set_value,
    .select_text = select_text,
};
