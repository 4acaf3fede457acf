// _NET_WM_PING travels in an application's event queue, so its answer proves that every event
// before it has been taken.
#pragma once

#include "desktop/linux/x11/connection.h"

bool ping_is_supported(xcb_window_t window);
// The answer goes to the root, where `connection` must be selecting these. Toolkits differ in
// which.
enum { PING_ANSWER_EVENTS = XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_STRUCTURE_NOTIFY };

uint32_t ping_send(xcb_connection_t *connection, xcb_window_t window);
bool ping_is_answer(const xcb_generic_event_t *event, uint32_t ping);
