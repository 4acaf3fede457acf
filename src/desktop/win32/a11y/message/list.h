// List boxes and combo boxes. An item's key holds its text rather than its position, so it follows
// the item when rows are inserted.
#pragma once

#include "desktop/win32/a11y/call.h"

// Adds the items that are in view.
void list_add_items(struct call *call, HWND list, struct element *parent, int depth);
// These two concern the item that `call->key` names.
struct element *list_read_item(struct call *call, HWND list);
enum delivery list_perform_on_item(struct call *call, HWND list, enum element_action action);

void combo_describe(struct call *call, HWND combo, struct element *element);
enum delivery combo_set_value(struct call *call, HWND combo, const char *value);
