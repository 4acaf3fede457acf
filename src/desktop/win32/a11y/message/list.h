// List boxes and combo boxes. An item's key holds its text rather than its position, so it follows
// the item when rows are inserted.
#pragma once

#include "desktop/win32/a11y/job.h"

// Adds the items that are in view, and those that a search wants.
void list_add_items(struct job *job, HWND list, struct element *parent, int depth);
// These two concern the item that `job->key` names.
struct element *list_read_item(struct job *job, HWND list);
enum delivery list_perform_on_item(struct job *job, HWND list, enum element_action action);
bool list_read_cells(struct job *job, HWND list);

// Adds the items of a closed combo box that a search wants.
void combo_add_choices(struct job *job, HWND combo, struct element *parent);
// These two concern the choice that `job->key` names.
struct element *combo_read_choice(struct job *job, HWND combo);
enum delivery combo_select_choice(struct job *job, HWND combo);

void combo_describe(struct job *job, HWND combo, struct element *element);
enum delivery combo_set_value(struct job *job, HWND combo, const char *value);
