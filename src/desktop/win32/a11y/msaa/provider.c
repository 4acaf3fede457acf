#include "desktop/win32/a11y/provider.h"

#include <commctrl.h>

#include "desktop/win32/a11y/bstr.h"
#include "desktop/win32/a11y/key.h"
#include "desktop/win32/a11y/message/tree.h"
#include "desktop/win32/a11y/msaa/cells.h"
#include "desktop/win32/a11y/msaa/node.h"
#include "desktop/win32/a11y/msaa/tree.h"
#include "desktop/win32/a11y/objects.h"

// The element, if the node remembered under the call's key still is that element.
static struct element *recall(struct call *call, const struct host *host, struct node *node) {
    node->object = objects_find(call->key, &node->child);
    struct element *element = node->object ? node_describe(call, host, *node, NULL) : NULL;
    if (element && node_fits_key(element, call->key)) {
        element->key = call->key;
        return element;
    }
    node_finish(node);
    return NULL;
}

static struct element *read_element(struct call *call) {
    HWND window = key_control(call->key);
    struct host host;
    struct node client, node;
    if (!control_is_present(call, window) || !node_open_host(window, &host, &client))
        return call_element_gone(call);
    node_finish(&client);

    struct element *element = recall(call, &host, &node);
    // A simple child is only a position, and the element may have moved to another.
    if (!element && call_read_tree_again(call))
        element = recall(call, &host, &node);
    node_finish(&node);
    return element ? element : call_element_gone(call);
}

static bool read_focus(struct call *call) {
    HWND focus = control_with_focus(call->window);
    if (!focus || message_suffices(call, focus))
        return MESSAGE_PROVIDER.read_focus(call);

    struct element *likely = call->key ? read_element(call) : NULL;
    if (likely && (likely->states & STATE_FOCUSED) && key_control(likely->key) == focus &&
        likely->role == ROLE_EDIT) {
        call->element = likely;
        return true;
    }
    return call_search_focus(call);
}

// The node under the call's key, checked once more since this is the moment of use.
static struct element *take(struct call *call, struct node *node) {
    struct element *element = recall(call, &(struct host){key_control(call->key)}, node);
    if (!element)
        return call_element_gone(call);
    if (call_has_time(call))
        return element;
    node_finish(node);
    return NULL;
}

static bool read_text(struct call *call) {
    struct node node;
    const struct element *element = take(call, &node);
    if (!element)
        return false;
    BSTR value = NULL;
    HRESULT result =
        element->value ? IAccessible_get_accValue(node.object, node_id(node), &value) : E_NOTIMPL;
    node_finish(&node);
    if (FAILED(result))
        return call_failed(call, result);
    call->text.text = bstr_take(&call->arena, value);
    return true;
}

static bool read_cells(struct call *call) {
    struct node node;
    const struct element *element = take(call, &node);
    if (!element)
        return false;
    bool read = msaa_read_cells(call, node, element->role);
    node_finish(&node);
    return read;
}

static enum delivery finish(struct call *call, struct node *node, HRESULT result) {
    node_finish(node);
    if (result == S_FALSE)
        return REFUSE(call, ERR_UNSUPPORTED, "The control declined.");
    if (result == E_INVALIDARG)
        return REFUSE(call, ERR_INVALID_ARGUMENT, "The control does not accept that.");
    return call_delivery(call, result);
}

static enum delivery perform(struct call *call, enum element_action action) {
    struct node node;
    const struct element *element = take(call, &node);
    if (!element)
        return NOT_DELIVERED;
    HWND host = key_control(call->key);
    if (action == DO_SCROLL_INTO_VIEW && node.child > 0 &&
        control_kind(call, host) == CONTROL_LIST_VIEW) {
        node_finish(&node);
        return control_change(call, host, LVM_ENSUREVISIBLE, (WPARAM)node.child - 1, FALSE);
    }
    bool by_default = element->role == ROLE_RADIO || element->role == ROLE_TAB;
    HRESULT result;
    if (!call_has_time(call)) {
        node_finish(&node);
        return NOT_DELIVERED;
    }
    if (action == DO_FOCUS || action == DO_SCROLL_INTO_VIEW)
        result = IAccessible_accSelect(node.object, SELFLAG_TAKEFOCUS, node_id(node));
    else if (action == DO_SELECT && !by_default)
        result = IAccessible_accSelect(node.object, SELFLAG_TAKESELECTION, node_id(node));
    else if ((result = IAccessible_accDoDefaultAction(node.object, node_id(node))) == S_FALSE)
        // No meaning is laid down for it here, so it does not show that nothing happened.
        result = E_FAIL;
    return finish(call, &node, result);
}

static enum delivery set_value(struct call *call, const char *value) {
    struct node node;
    const struct element *element = take(call, &node);
    if (!element)
        return NOT_DELIVERED;
    if (element->states & STATE_READONLY) {
        node_finish(&node);
        return REFUSE(call, ERR_NOT_EDITABLE, "The field is read-only.");
    }
    BSTR text = bstr_from_utf8(&call->arena, value);
    HRESULT result = IAccessible_put_accValue(node.object, node_id(node), text);
    SysFreeString(text);
    return finish(call, &node, result);
}

const struct provider MSAA_PROVIDER = {
    .read_tree = msaa_read_tree,
    .read_focus = read_focus,
    .read_element = read_element,
    .read_text = read_text,
    .read_cells = read_cells,
    .perform = perform,
    .set_value = set_value,
};
