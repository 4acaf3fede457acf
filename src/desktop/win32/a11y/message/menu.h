// Menu bars and open menus, where the system lets one process read another's.
#pragma once

#include "desktop/win32/a11y/job.h"

// Adds the menu bar of the job's window, if it has one.
void menu_add_bar(struct job *job, struct element *root);
// Adds, for a search, the items of the menus under that bar.
void menu_add_closed_items(struct job *job, struct element *root);
// Adds the items of the job's window, which is an open menu.
void menu_add_open_items(struct job *job, struct element *root);

bool menu_owns_key(const char *key);
// These two concern the bar or item that `job->key` names.
struct element *menu_read(struct job *job);
enum delivery menu_invoke(struct job *job);
