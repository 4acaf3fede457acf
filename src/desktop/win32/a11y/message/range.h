// Controls whose value is a position: sliders, progress bars and tabs.
#pragma once

#include "desktop/win32/a11y/call.h"

void slider_describe(struct call *call, HWND slider, struct element *element);
enum delivery slider_set_value(struct call *call, HWND slider, const char *value);

void progress_describe(struct call *call, HWND progress, struct element *element);

// No message tells another process a tab's name or place, so the value is the number of the chosen
// tab, from 1.
void tabs_describe(struct call *call, HWND tabs, struct element *element);
enum delivery tabs_set_value(struct call *call, HWND tabs, const char *value);
