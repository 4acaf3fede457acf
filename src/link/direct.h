// The little that a client does on the desktop itself, without the resident. A display server can
// stop answering, and its library then waits for ever, so each of these is given up in time.
#pragma once

#include "base/error.h"

enum direct_request {
    DIRECT_OPEN,
    DIRECT_STOP,
    DIRECT_RESUME,
    // Lets go of what a resident was pressing when it was lost.
    DIRECT_RELEASE,
};

enum direct_result { DIRECT_DONE, DIRECT_FAILED, DIRECT_UNANSWERED };

// From any thread. `*stopped`, unless NULL, becomes the desktop's stop flag if it is done.
enum direct_result direct_run(enum direct_request request, bool *stopped, struct error *error);
