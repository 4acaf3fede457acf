// What the rest of the back end knows of the windows behind surface.h, in this process or another.
#pragma once

#include "desktop/linux/x11/connection.h"

// A window of the X client that shows the overlay, or XCB_NONE.
xcb_window_t overlay_client(void);
bool overlay_owns(xcb_window_t client, xcb_window_t window);

// Whether this process shows it with no compositor, so that what it uncovers has to be redrawn.
// The server reports that as damage, between two messages to the root of type ATOM_DESKHAND_OVERLAY
// whose first word is 1 and then 0. No other client draws between them.
bool overlay_obscures(void);
// While it is held, this process changes none of its windows.
void overlay_hold(bool held);
