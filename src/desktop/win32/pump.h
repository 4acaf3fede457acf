// A thread that does nothing but take messages, for hooks and for owning things.
#pragma once

#include <stdbool.h>
#include <windows.h>

#include "base/thread.h"

// Lives as long as the process. The thread starts on first use.
struct pump {
    // If set, the window is a hidden top-level one, and this is called when the user logs off.
    void (*on_session_end)(void);
    // If set, sees each message first, and returns whether it has dealt with it.
    bool (*on_message)(UINT message, WPARAM wparam);

    struct mutex lock;
    struct condition changed;
    bool started, ready;
    HWND window;
};

// The thread's invisible window, or NULL if none can be made.
HWND pump_window(struct pump *pump);
// Runs `function` on the thread and waits for it. False if there is no thread to run it.
bool pump_call(struct pump *pump, void (*function)(void *context), void *context);
