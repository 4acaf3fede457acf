// From an element of UIA, with the client's properties cached, to ours.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

// These three ask the application nothing.
enum role uia_role(IUIAutomationElement *source);
const char *uia_key(struct job *job, IUIAutomationElement *source);
// The key that it has if no search has given it one before its list made it.
const char *uia_own_key(struct job *job, IUIAutomationElement *source);

// Also remembers `source` under the element's key.
struct element *uia_describe(struct job *job, IUIAutomationElement *source);
// Whether a tree leaves out its children, which cost a request and hold nothing that matters.
bool uia_is_leaf(const struct element *element);
// What a cell shows: its whole value if it has one, else its name; "" for a password.
HRESULT uia_content(struct job *job, IUIAutomationElement *source, const char **text);

// The element remembered under the job's key, with fresh properties, if it still has that key.
HRESULT uia_refresh(struct job *job, const struct uia *uia, IUIAutomationElement **fresh);
