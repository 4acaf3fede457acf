// The ways to get pixels. A window's routes may block for ever, so they are called on a worker.
// Each fills the frame for exactly `bounds`, the window's visible bounds, or fails.
#pragma once

#include <windows.h>

#include "base/error.h"
#include "desktop/win32/capture/frame.h"

bool print_window_capture(HWND window, struct rect bounds, struct frame *frame,
                          struct error *error);

bool graphics_capture(HWND window, struct rect bounds, struct frame *frame, struct error *error);
// Whether the system has what graphics_capture needs. Has a deadline of its own.
bool graphics_capture_check(struct error *error);

// All that the screen shows, and the same without the overlay.
bool screen_blit(struct rect area, struct frame *frame, struct error *error);
bool screen_copy(struct rect area, struct frame *frame, struct error *error);
