// What each route to a window's controls offers. All of it runs inside a call, and on failure sets
// the call's error. A route that cannot do something leaves the function NULL.
#pragma once

#include "desktop/win32/a11y/call.h"

struct provider {
    // Adds descendants to `call->tree.root`, with those out of sight if `call->search` is on.
    bool (*read_tree)(struct call *call);
    // Sets `call->element`, or leaves it NULL. `call->key` had the focus lately, or is NULL.
    bool (*read_focus)(struct call *call);

    // The rest concern the element that `call->key` names.
    struct element *(*read_element)(struct call *call);
    // Fills in `call->text`. Never asked of a password field.
    bool (*read_text)(struct call *call);
    // Fills in `call->cells`, whose range is the one asked for. Follows a read of the element.
    bool (*read_cells)(struct call *call);
    // NULL if nothing is selected. Never asked of a password field.
    const char *(*read_selection)(struct call *call);
    // These directly follow a read of the element that found it enabled.
    enum delivery (*perform)(struct call *call, enum element_action action);
    enum delivery (*insert_text)(struct call *call, const char *text);
    enum delivery (*set_value)(struct call *call, const char *value);
    enum delivery (*select_text)(struct call *call, const struct a11y_text *range);
};

extern const struct provider UIA_PROVIDER;
// Standard controls by message, as MESSAGE_PROVIDER gives them, and all others by MSAA.
extern const struct provider MSAA_PROVIDER;
// Uses no COM, and so still works while an application's accessibility is stuck.
extern const struct provider MESSAGE_PROVIDER;
