// The tree of a window's native controls.
#pragma once

#include "desktop/win32/a11y/call.h"

// Offered each control of which messages tell little, with the element that stands for it.
typedef void control_explorer(struct call *call, HWND control, struct element *element, int depth);

// `explore` may be NULL.
bool message_read_tree(struct call *call, control_explorer *explore);
struct element *message_describe(struct call *call, HWND control);
// Whether messages tell all that there is to know about the control.
bool message_suffices(struct call *call, HWND control);
