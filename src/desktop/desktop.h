// The connection to the desktop. The headers in this folder are the platform seam: x11/ and win32/
// each implement all of them, and only talk to the system. These rules hold throughout:
//  - Coordinates are signed physical pixels of the whole screen. Text is valid UTF-8.
//  - Calls come from any thread but one at a time, except where a header says otherwise.
//  - No call waits on another process without a deadline.
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "base/error.h"

// Names the caller's desktop in letters, digits, dots and dashes, without connecting to it.
const char *desktop_name(struct arena *arena, struct error *error);

// Connects. `on_end`, unless NULL, is called from another thread when the desktop goes away.
bool desktop_open(void (*on_end)(void), struct error *error);
// Whether it can be seen and operated now: not locked, disconnected or gone.
bool desktop_check(struct error *error);

enum finding_result { FINDING_PASS, FINDING_WARN, FINDING_FAIL };

// `detail` says what was seen. `cure` says how to mend it, and is NULL for a pass.
typedef void finding_sink(void *context, const char *name, enum finding_result result,
                          const char *detail, const char *cure);

// Tries what is particular to this platform, and opens the desktop if it can. Sends no input.
bool desktop_diagnose(finding_sink *report, void *context);
// Opens a small window and drives every route against it, touching no other. Needs an open desktop.
void desktop_self_test(finding_sink *report, void *context);

// Makes a private desktop the desktop of this process, to be removed with its apps and home folder
// when this process ends in any way. Call before any thread starts.
bool desktop_start_virtual(struct error *error);
// Starts this executable with one argument as the desktop's resident process.
bool desktop_start_resident(const char *argument, struct error *error);
