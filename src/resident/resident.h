// The one process on a desktop that owns its pointer, focus and clipboard.
#pragma once

// Serves clients until the desktop ends or nobody needs it. Returns at once if one already runs.
int resident_run(void);
