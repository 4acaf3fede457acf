// Pixels of windows. These may be called while another thread is in accessibility.h.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "desktop/window.h"

struct capture {
    // Blue, green, red and an undefined byte, top row first. Valid until the next capture.
    const uint8_t *pixels;
    int width, height, stride;
    // For the reply: "composite", "print_window", "graphics_capture" or "screen_copy".
    const char *method;
};

struct capture_ops {
    // The window's own content for exactly `window->bounds`, whatever covers it. A frame that is
    // blank because the route failed is a failure, and so is a window whose size has changed.
    bool (*window)(const struct window *window, struct capture *capture, struct error *error);
    // Whatever the screen shows in `area`; parts beyond the screen are black. The caller makes sure
    // that no foreign window is in it.
    bool (*screen)(struct rect area, struct capture *capture, struct error *error);
};
