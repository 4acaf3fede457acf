// What typing, setting a value and selecting text all need of a field.
#pragma once

#include "act/action.h"

// With its line endings unified.
const char *field_plain(struct action *action, const char *text);
// As it is put to the person who approves.
const char *field_shown(struct action *action, const char *text);
bool field_is_writable(struct action *action, const struct element *element);
bool field_catch_up(struct action *action);
// Whether the focus, as last read, is in the action's element.
bool field_has_focus(const struct action *action);
enum delivery field_ask_focus(struct action *action);
bool field_await_focus(struct action *action);
// Both: gives the focus to the action's element, and makes sure that it has it.
bool field_focus(struct action *action);
