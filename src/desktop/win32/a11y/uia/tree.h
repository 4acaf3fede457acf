// A window's tree through UIA, level by level.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

// Fails with ERR_UNSUPPORTED for a window that other routes read better.
bool uia_read_tree(struct job *job);
// Asks UIA for the focus, which it knows only for the foreground. `*focused` is NULL if that is
// the bare window. False if the answer is not about the job's window.
bool uia_ask_focus(struct job *job, const struct uia *uia, struct element **focused);
