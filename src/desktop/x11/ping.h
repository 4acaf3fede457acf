// _NET_WM_PING travels in an application's event queue, so its answer proves that every event
// before it has been taken.
#pragma once

#include "desktop/x11/connection.h"

bool ping_is_supported(xcb_window_t window);
// The answer goes to the root, where `connection` must be selecting SubstructureNotify.
uint32_t ping_send(xcb_connection_t *connection, xcb_window_t window);
bool ping_is_answer(const xcb_generic_event_t *event, uint32_t ping);
