// Keyboard input that the text verbs share. Each checks the focus just before it sends.
#pragma once

#include "act/action.h"

bool keyboard_press(struct action *action, struct chord chord, const char *via);
bool keyboard_type(struct action *action, const char *text);
// Leaves the text on the clipboard; keyboard_return_clipboard gives the user's content back.
bool keyboard_paste(struct action *action, const char *text);
void keyboard_return_clipboard(struct action *action);
