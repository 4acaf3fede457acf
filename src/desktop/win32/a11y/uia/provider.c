#include "desktop/win32/a11y/provider.h"

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/uia/action.h"
#include "desktop/win32/a11y/uia/chromium.h"
#include "desktop/win32/a11y/uia/element.h"
#include "desktop/win32/a11y/uia/text.h"
#include "desktop/win32/a11y/uia/tree.h"
#include "desktop/win32/a11y/uia/unseen.h"
#include "desktop/win32/a11y/uia/virtual.h"

static struct element *read_element(struct call *call) {
    const struct uia *uia = uia_connect(call);
    if (!uia)
        return NULL;
    if (virtual_is_unmade(call, uia))
        return virtual_read(call);
    IUIAutomationElement *source;
    HRESULT result = uia_refresh(call, uia, &source);
    // The object may have been let go or have died, while its element lives on.
    if (FAILED(result) && result != (HRESULT)UIA_E_TIMEOUT) {
        if (!call_read_tree_again(call))
            return NULL;
        result = uia_refresh(call, uia, &source);
    }
    if (FAILED(result)) {
        call_failed(call, result);
        return call->error.code == ERR_TIMEOUT ? NULL : call_element_gone(call);
    }
    struct element *element = uia_describe(call, source);
    // Its rectangle then means nothing, and something else is drawn there.
    if (uia_flag(source, UIA_IsOffscreenPropertyId, false))
        element->bounds = (struct rect){0};
    object_release(source);
    return element;
}

static bool read_focus(struct call *call) {
    const struct uia *uia = uia_connect(call);
    if (!uia)
        return false;
    // A sleeping page answers as one pane, even while a password field in it has the focus.
    if (chromium_is_asleep(call))
        return call_search_focus(call);
    if (uia_ask_focus(call, uia, &call->element))
        return true;

    IUIAutomationElement *likely = NULL;
    if (call->key && SUCCEEDED(uia_refresh(call, uia, &likely)) && uia_role(likely) == ROLE_EDIT &&
        uia_flag(likely, UIA_HasKeyboardFocusPropertyId, false))
        call->element = uia_describe(call, likely);
    object_release(likely);
    return call->element || call_search_focus(call);
}

// What the read just before this call left under the call's key.
static IUIAutomationElement *recall(struct call *call) {
    IUIAutomationElement *source = objects_find(call->key, NULL);
    return source ? source : call_element_gone(call);
}

static enum control_kind native_kind(struct call *call) {
    return control_kind(call, key_control(call->key));
}

// Messages come first for native controls: they are exact and can be undone, they notify the
// application as a user's change does, and a dialog that they open holds nothing up.
static bool is_settled(const struct call *call, enum delivery by_message) {
    return by_message != NOT_DELIVERED || call->error.code != ERR_UNSUPPORTED;
}

static bool read_text(struct call *call) {
    bool by_message = control_is_edit(native_kind(call)) && MESSAGE_PROVIDER.read_text(call);
    if (by_message && call->text.has_selection)
        return true;
    IUIAutomationElement *source = recall(call);
    struct a11y_text text;
    bool read = source && uia_text_read(call, source, &text);
    if (read)
        call->text = text;
    object_release(source);
    return read || by_message;
}

static bool read_cells(struct call *call) {
    if (native_kind(call) == CONTROL_LIST_BOX && MESSAGE_PROVIDER.read_cells(call))
        return true;
    const struct uia *uia = uia_connect(call);
    IUIAutomationElement *source = uia ? recall(call) : NULL;
    bool read = source && uia_read_cells(call, uia, source);
    object_release(source);
    return read;
}

static const char *read_selection(struct call *call) {
    if (control_is_edit(native_kind(call)))
        return MESSAGE_PROVIDER.read_selection(call);
    IUIAutomationElement *source = recall(call);
    const char *text = source ? uia_text_read_selection(call, source) : NULL;
    object_release(source);
    return text;
}

static enum delivery perform(struct call *call, enum element_action action) {
    if (action == DO_INVOKE && native_kind(call) == CONTROL_BUTTON)
        return MESSAGE_PROVIDER.perform(call, action);
    const struct uia *uia = uia_connect(call);
    if (uia && action == DO_SCROLL_INTO_VIEW && virtual_is_unmade(call, uia))
        return virtual_scroll_into_view(call, uia);
    IUIAutomationElement *source = recall(call);
    enum delivery delivery = source ? uia_perform(call, source, action) : NOT_DELIVERED;
    object_release(source);
    return delivery;
}

static enum delivery set_value(struct call *call, const char *value) {
    enum control_kind kind = native_kind(call);
    if (control_is_edit(kind) || kind == CONTROL_COMBO_BOX) {
        enum delivery by_message = MESSAGE_PROVIDER.set_value(call, value);
        if (is_settled(call, by_message))
            return by_message;
    }
    const struct uia *uia = uia_connect(call);
    IUIAutomationElement *source = uia ? recall(call) : NULL;
    enum delivery delivery = source ? uia_set_value(call, uia, source, value) : NOT_DELIVERED;
    object_release(source);
    return delivery;
}

static enum delivery select_text(struct call *call, const struct a11y_text *range) {
    // The same choice as read_text made, since the range is in that text.
    struct a11y_text wanted = *range;
    if (control_is_edit(native_kind(call)) && MESSAGE_PROVIDER.read_text(call) &&
        call->text.has_selection)
        return MESSAGE_PROVIDER.select_text(call, &wanted);
    IUIAutomationElement *source = recall(call);
    enum delivery delivery = source ? uia_text_select(call, source, &wanted) : NOT_DELIVERED;
    object_release(source);
    return delivery;
}

const struct provider UIA_PROVIDER = {
    .read_tree = uia_read_tree,
    .read_focus = read_focus,
    .read_element = read_element,
    .read_text = read_text,
    .read_cells = read_cells,
    .read_selection = read_selection,
    .perform = perform,
    .set_value = set_value,
    .select_text = select_text,
};
