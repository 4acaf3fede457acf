// Jumping to the visible part of a long list.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

bool uia_is_in_view(IUIAutomationElement *source, struct rect view);

// Creates the condition that an element is a row or cell and meets `also`.
HRESULT uia_rows_where(const struct uia *uia, IUIAutomationCondition *also,
                       IUIAutomationCondition **rows);

// Finds a child of `list` that is in `view` or holds something that is. `may_search` allows the
// slowest way, in which the application goes through its rows. Success without `*row` means that
// there is none, and failure that it is not known.
HRESULT uia_seek_row(struct job *job, const struct uia *uia, IUIAutomationElement *list,
                     struct rect view, bool may_search, IUIAutomationElement **row);
