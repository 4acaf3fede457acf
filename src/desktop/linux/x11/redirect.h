// Giving a window off-screen storage, so that all of it can be read even while it is covered.
#pragma once

#include "desktop/linux/x11/connection.h"

// Returns once the storage holds the window's own pixels only. `connection` has the Composite and
// Damage extensions ready, and nobody else reads its events.
bool redirect_window(xcb_connection_t *connection, xcb_window_t window, struct rect size,
                     struct error *error);
// Unmaps the overlay's windows, and gives what lay under them, in `covered`, time to be redrawn.
void redirect_uncover(xcb_connection_t *connection, const xcb_window_t *windows, size_t count,
                      struct rect covered);
// For a window that turned out to have no storage: its id has been given to a new window.
void redirect_forget(xcb_window_t window);
