// A desktop in memory, behind the same seam as the real ones, for what those cannot be made to do.
#pragma once

#include "desktop/accessibility.h"

extern struct fake_desktop {
    // Topmost first.
    struct window windows[4];
    size_t count;
    window_handle focus;
    // The one control in each window, which has the focus, and its text.
    struct element control;
    const char *text;
    // The selection, in bytes, which only the arrow keys move.
    size_t anchor, caret;
    bool hides_selection, ignores_arrows;
    // What the text becomes when some is inserted or pasted; NULL to stay as it is.
    const char *text_after_input;
    enum delivery insertion;
    bool ignores_paste, clipboard_is_unsavable;
    bool capture_fails, activation_is_refused, copied_meanwhile, stop_flag_is_unwritable;

    // What it has been sent.
    struct point pointer;
    int inputs, screen_copies;
    enum element_action performed;
    bool lent, stopped;
} fake;

// One ordinary window with an empty edit control.
void fake_reset(void);
