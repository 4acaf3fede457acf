// From an element of UIA, with the client's properties cached, to ours.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

// These two ask the application nothing.
enum role uia_role(IUIAutomationElement *source);
const char *uia_key(struct call *call, IUIAutomationElement *source);

// Also remembers `source` under the element's key.
struct element *uia_describe(struct call *call, IUIAutomationElement *source);
