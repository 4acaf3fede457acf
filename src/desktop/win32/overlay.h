// What the rest of the back end knows of the windows behind surface.h, in this process or another.
#pragma once

#include <stdbool.h>
#include <windows.h>

// The overlay's next top-level window, the first for NULL; NULL after the last.
HWND overlay_next(HWND previous);
bool overlay_owns(HWND window);
// While it is held, this process changes none of its windows.
void overlay_hold(bool held);
// Returns once the window is shown or hidden, or false if that takes too long.
bool overlay_set_shown(HWND window, bool shown);
