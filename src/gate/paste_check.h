// That no input pastes a password, or what a denied app has copied, where the agent can read it.
#pragma once

#include "desktop/clipboard.h"
#include "gate/gate.h"

bool check_board(struct gate *gate, enum board which, enum error_code code);
// For an element that is about to be pressed or invoked.
bool check_paste_command(struct gate *gate, const struct line *line);
// For a key. The focus has been read.
bool check_paste_key(struct gate *gate, struct chord chord);
