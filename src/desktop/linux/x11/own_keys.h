#pragma once

#include <xcb/xcb.h>

// X cannot tag injected keys, so the stop-key watch is told of each one just before it is pressed.
void stop_key_discount(xcb_keycode_t key);
