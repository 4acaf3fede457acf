// The windows on the desktop now, each with its id and whether this client may touch it.
#pragma once

#include "desktop/window.h"
#include "observe/call.h"

struct seen {
    struct window window;
    // Made from the handle, the process id and its start time, so it needs no storing.
    char id[WINDOW_ID_SIZE];
    // NULL, or what it is that makes it denied.
    const char *denied;
};

struct survey {
    // Topmost first.
    struct seen *items;
    size_t count;
    struct focus focus;
};

bool survey_read(struct call *call, struct survey *survey, struct error *error);

const struct seen *survey_by_handle(const struct survey *survey, window_handle handle);
const struct seen *survey_by_id(const struct survey *survey, const char *id);
// Whether `ancestor` owns it, directly or not.
bool survey_is_owned_by(const struct survey *survey, const struct window *window,
                        window_handle ancestor);
// The window or dialog that has the focus, itself or through a popup; NULL if none has.
const struct seen *survey_focused(const struct survey *survey);

// Windows and dialogs, as against popups and parts of the desktop.
bool window_is_framed(const struct window *window);
bool seen_is_listed(const struct seen *seen);
// A terminal turned up among its controls: it is denied for as long as it lives.
void survey_deny_terminal(const char *id);
