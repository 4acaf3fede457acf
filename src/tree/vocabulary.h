// The words for roles, states and actions, the same on every platform.
#pragma once

#include "desktop/element.h"

// By enum role, and by the bit of enum element_state and enum element_action. Each ends in NULL;
// states that are not printed have no word.
extern const char *const ROLE_WORDS[];
extern const char *const STATE_WORDS[];
extern const char *const ACTION_WORDS[];

// Whether people click or type in such an element, rather than only read it.
bool role_is_interactive(enum role role);
// Whether it is named by a label beside it, rather than by text of its own.
bool role_takes_label(enum role role);
// Whether it is an entry of a list, tree or table.
bool role_is_item(enum role role);
// Whether its name says what it does, rather than what it is about.
bool role_is_command(enum role role);
// The actions that an element's role and states already imply.
unsigned element_usual_actions(const struct element *element);
