// That keys and text would reach the control that the agent means, and one that it may fill in.
#pragma once

#include "gate/gate.h"

// Reads the focus into `gate->focused`. One in a password field fails with `code`.
bool check_focus_is_allowed(struct gate *gate, enum error_code code);
// Whether the focus, as last read, is in this element.
bool focus_is_in(const struct gate *gate, const struct element *element);
// That it is in `gate->field`, or else where it was observed; if `with_text`, with the same text.
bool check_focus_is_meant(struct gate *gate, bool with_text);
// That no menu has closed, so that a key which was meant for it would reach what lay behind.
bool check_menus_are_open(struct gate *gate);
