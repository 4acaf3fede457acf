// Fetching the children of one element that are on screen, and as few others as can be.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

struct uia_child {
    // A reference that the receiver releases.
    IUIAutomationElement *source;
    // Itself scrolled out, but it may hold rows that are not.
    bool hidden;
};

struct uia_children {
    struct uia_child *items;
    size_t count;
};

// All that are not off screen, or for a search all, in one request or else one by one.
HRESULT uia_fetch_children(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                           bool one_by_one, struct uia_children *children);
// Those of a list, tree or table that lie in `view`. Rows are in order, so the walk stops after the
// last visible one. With `scrolls`, the first visible one may be far from the start.
HRESULT uia_fetch_rows(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                       struct rect view, bool scrolls, struct uia_children *children);
// For a search: the first rows, wherever they are. `*is_long` says that there are more.
HRESULT uia_fetch_first_rows(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                             struct uia_children *children, bool *is_long);
