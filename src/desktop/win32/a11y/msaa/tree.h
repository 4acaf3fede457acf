// The tree of a window's native controls, with what MSAA adds to it.
#pragma once

#include "desktop/win32/a11y/job.h"

bool msaa_read_tree(struct job *job);
// What the control, which has the focus, says has it inside; NULL if nothing in particular.
struct element *msaa_ask_focus(struct job *job, HWND control);
