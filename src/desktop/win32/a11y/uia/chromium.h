// Chromium, Electron and WebView2 describe a page only once assistive software has shown itself.
#pragma once

#include "desktop/win32/a11y/call.h"

// Shows itself to every page in the call's window. True if one of them may need time to respond.
bool chromium_wake(struct call *call);
// Whether a page in the call's window may have stopped describing itself.
bool chromium_is_asleep(struct call *call);
