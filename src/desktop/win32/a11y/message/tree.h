// The tree of a window's native controls.
#pragma once

#include "desktop/win32/a11y/job.h"

// Offered each control of which messages tell little, with the element that stands for it.
typedef void control_explorer(struct job *job, HWND control, struct element *element, int depth);

// `explore` may be NULL.
bool message_read_tree(struct job *job, control_explorer *explore);
struct element *message_describe(struct job *job, HWND control);
// Whether messages tell all that there is to know about the control.
bool message_suffices(struct job *job, HWND control);
