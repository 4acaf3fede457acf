// Who else would take a key or the pointer's drag.
#pragma once

#include "desktop/linux/x11/connection.h"

// Whether the window manager or another program has asked for this key, with exactly these X
// modifiers, ahead of the application that has the focus.
bool grabs_take_key(xcb_keycode_t key, uint16_t modifiers);
// Whether a toolkit is running a drag and drop, which `escape` would end.
bool grabs_show_drag_and_drop(xcb_keycode_t escape);
