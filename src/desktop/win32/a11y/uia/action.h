// Operating an element through its patterns.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

enum delivery uia_perform(struct job *job, IUIAutomationElement *source,
                          enum element_action action);
enum delivery uia_set_value(struct job *job, const struct uia *uia, IUIAutomationElement *source,
                            const char *value);
