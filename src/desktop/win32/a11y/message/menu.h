// Menu bars and open menus, where the system lets one process read another's.
#pragma once

#include "desktop/win32/a11y/call.h"

// Adds the menu bar of the call's window, if it has one.
void menu_add_bar(struct call *call, struct element *root);
// Adds, for a search, the items of the menus under that bar.
void menu_add_closed_items(struct call *call, struct element *root);
// Adds the items of the call's window, which is an open menu.
void menu_add_open_items(struct call *call, struct element *root);

bool menu_owns_key(const char *key);
// These two concern the bar or item that `call->key` names.
struct element *menu_read(struct call *call);
enum delivery menu_invoke(struct call *call);
