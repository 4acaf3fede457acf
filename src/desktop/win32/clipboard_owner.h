// The window that owns the clipboard during a loan. It renders only on demand, and only for whom it
// chooses. A reader that it refuses gets nothing, and the next one has to ask again.
#pragma once

#include "desktop/win32/clipboard_backup.h"

// Who is to paste.
struct receiver {
    HWND window;
    // The focus can be in a view that another process has embedded.
    DWORD pid, focus_pid;
};

HWND clipboard_owner_window(void);

// What is given to these must last until the next call of one of them.
// Renders `text` for the receiver alone.
void clipboard_owner_offer(const wchar_t *text, struct receiver receiver);
// Renders the backup for all but the receiver.
void clipboard_owner_withhold(const struct clipboard_backup *backup, struct receiver receiver);
void clipboard_owner_rest(void);

// Whether anything has been rendered since the last of those calls.
bool clipboard_owner_has_rendered(void);
// Whether this process has sent input since the offer.
bool clipboard_owner_expects_paste(void);
