// Edit and rich edit controls.
#pragma once

#include "desktop/win32/a11y/job.h"

bool edit_is_password(struct job *job, HWND edit);
// Adds the value and states. The value of a password field is never asked for.
void edit_describe(struct job *job, HWND edit, struct element *element);
bool edit_read_text(struct job *job, HWND edit, struct a11y_text *text);
const char *edit_read_selection(struct job *job, HWND edit);

enum delivery edit_insert_text(struct job *job, HWND edit, const char *text);
enum delivery edit_set_value(struct job *job, HWND edit, const char *value);
enum delivery edit_select_text(struct job *job, HWND edit, const struct a11y_text *range);
