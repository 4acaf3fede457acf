// The part of capturing that is of use without a capture.
#pragma once

#include <xcb/xcb.h>

// Gives the window off-screen storage, if it can, so that nothing that passes over it exposes it.
void capture_give_storage(xcb_window_t window);
