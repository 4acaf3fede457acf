// Key names, and which keys may be pressed.
#pragma once

#include "base/error.h"
#include "desktop/input.h"

// Reads one key or chord in xdotool's spelling. The Windows key is ERR_KEY_DENIED, or with
// `super_is_ctrl` a way to write Ctrl.
bool keys_parse(const char *text, bool super_is_ctrl, struct chord *chord, struct error *error);
// Reads one modifier's name into `*modifiers`.
bool keys_parse_modifier(const char *name, unsigned *modifiers, struct error *error);
// Refuses chords that leave the application.
bool keys_allow(struct chord chord, struct error *error);
// Whether applications take it for Paste, Paste Special or the like.
bool keys_paste(struct chord chord);
bool keys_close_window(struct chord chord);
// Whether it only moves the focus or closes a dialog, so that it cannot change or copy a password.
bool keys_leave_text_alone(struct chord chord);
