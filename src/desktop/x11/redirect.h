// Giving a window off-screen storage, so that all of it can be read even while it is covered.
#pragma once

#include "desktop/x11/connection.h"

// Returns once the storage holds the window's own pixels only. `connection` has the Composite and
// Damage extensions ready, and nobody else reads its events.
bool redirect_window(xcb_connection_t *connection, xcb_window_t window, struct rect size,
                     struct error *error);
// For a window that turned out to have no storage: its id has been given to a new window.
void redirect_forget(xcb_window_t window);
