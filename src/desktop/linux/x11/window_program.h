// Which program made a window of any kind, shown or not. May be asked from any thread.
#pragma once

#include "desktop/linux/x11/connection.h"
#include "desktop/window.h"

// 0 if it is gone or on another machine.
uint32_t window_pid(xcb_window_t window);
// Only `process`, `program`, `app` and `class_name`, the last from a window that it shows.
struct window window_program(struct arena *arena, xcb_window_t window);
