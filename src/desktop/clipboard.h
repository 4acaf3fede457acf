// Borrowing the clipboard for a paste.
#pragma once

#include <stdbool.h>

#include "base/error.h"

// Saves every format of what the user has there, within limits of time and size, puts `text` in its
// place, marked to stay out of clipboard history, and reads it back. If an earlier text of ours is
// still there, what was saved then is kept. Line endings are LF. Fails with ERR_CLIPBOARD.
bool clipboard_lend(const char *text, struct error *error);
// Whether the lent text is still there: nobody has copied since. Never waits on an application.
bool clipboard_is_lent(void);
// Puts back what was saved, if the lent text is still there. True if all of it is back.
bool clipboard_restore(void);
// Whether the clipboard's content would be lost if this process ended. May be called at any time.
bool clipboard_needs_process(void);
