// Push buttons, check boxes, radio buttons and group boxes.
#pragma once

#include "desktop/win32/a11y/job.h"

void button_describe(struct job *job, HWND button, struct element *element);
// Does what a click does, without moving the focus.
enum delivery button_press(struct job *job, HWND button);
