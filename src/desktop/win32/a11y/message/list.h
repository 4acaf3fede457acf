// List boxes and combo boxes. An item's key holds its text rather than its position, so it follows
// the item when rows are inserted.
#pragma once

#include "desktop/win32/a11y/call.h"

// Adds the items that are in view, and those that a search wants.
void list_add_items(struct call *call, HWND list, struct element *parent, int depth);
// These two concern the item that `call->key` names.
struct element *list_read_item(struct call *call, HWND list);
enum delivery list_perform_on_item(struct call *call, HWND list, enum element_action action);
bool list_read_cells(struct call *call, HWND list);

// Adds the items of a closed combo box that a search wants.
void combo_add_choices(struct call *call, HWND combo, struct element *parent);
// These two concern the choice that `call->key` names.
struct element *combo_read_choice(struct call *call, HWND combo);
enum delivery combo_select_choice(struct call *call, HWND combo);

void combo_describe(struct call *call, HWND combo, struct element *element);
enum delivery combo_set_value(struct call *call, HWND combo, const char *value);
