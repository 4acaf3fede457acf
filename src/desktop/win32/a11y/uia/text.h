// Text through the Text, Value and Selection patterns.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

// Sets the value from the Text pattern, and `*read_only` if that says.
void uia_text_describe(struct job *job, IUIAutomationElement *source, struct element *element,
                       bool *read_only);
HRESULT uia_text_of_value(struct job *job, IUIAutomationElement *source, const char **text);
// The name of the item that is chosen in it, or NULL.
const char *uia_text_of_choice(struct job *job, IUIAutomationElement *source);

bool uia_text_read(struct job *job, IUIAutomationElement *source, struct a11y_text *text);
const char *uia_text_read_selection(struct job *job, IUIAutomationElement *source);
enum delivery uia_text_select(struct job *job, IUIAutomationElement *source,
                              const struct a11y_text *range);
