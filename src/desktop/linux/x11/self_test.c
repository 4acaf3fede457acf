// Drives a plain window of our own, and judges by the events that it gets.
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/thread.h"
#include "desktop/linux/seam.h"
#include "desktop/linux/x11/selection.h"

enum {
    WIDTH = 320,
    HEIGHT = 200,
    COLOUR = 0x2563EB,
    WAIT_MS = 2000,
    RECHECK_MS = 10,
    WHEEL_DOWN = 5
};

struct trial {
    xcb_connection_t *connection;
    xcb_window_t handle;
    struct arena arena;
    struct window window;
    struct error error;
};

// Key and button events have the same layout.
static bool receive(struct trial *trial, int type, xcb_button_press_event_t *received) {
    int64_t deadline = clock_now() + WAIT_MS;
    bool found = false;
    for (xcb_generic_event_t *event;
         !found && (event = x11_next_event(trial->connection, deadline)); free(event))
        if ((found = x11_event_type(event) == type))
            memcpy(received, event, sizeof *received);
    return found || FAIL(&trial->error, ERR_TIMEOUT, "the test window received nothing");
}

static bool try_listing(struct trial *trial) {
    struct window_list list;
    if (!receive(trial, XCB_EXPOSE, &(xcb_button_press_event_t){0}) ||
        !x11_window_list_all(&trial->arena, &list, &trial->error))
        return false;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].handle == trial->handle)
            trial->window = list.items[i];
    return trial->window.process.pid == process_id() ||
           FAIL(&trial->error, ERR_FAILED, "the test window is not listed as ours");
}

static bool try_activation(struct trial *trial) {
    if (!x11_window_request(&trial->window, WINDOW_ACTIVATE, &trial->error))
        return false;
    for (int64_t deadline = clock_now() + WAIT_MS; x11_window_focus().window != trial->handle;
         clock_sleep(RECHECK_MS))
        if (!clock_left(deadline))
            return FAIL(&trial->error, ERR_FOCUS_REQUIRED, "the test window did not get the focus");
    return true;
}

static void paint_on_exposure(void *context) {
    const struct trial *trial = context;
    for (xcb_generic_event_t *event; (event = xcb_wait_for_event(trial->connection)); free(event)) {
        if (x11_event_type(event) == XCB_CLIENT_MESSAGE) {
            free(event);
            return;
        }
        if (x11_event_type(event) == XCB_EXPOSE)
            xcb_clear_area(trial->connection, 0, trial->handle, 0, 0, 0, 0);
        xcb_flush(trial->connection);
    }
}

static bool try_capture(struct trial *trial) {
    struct capture capture;
    struct thread *painter = thread_start(paint_on_exposure, trial);
    bool captured = x11_capture_window(&trial->window, &capture, &trial->error);
    xcb_client_message_event_t enough = {
        .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = trial->handle};
    xcb_send_event(trial->connection, 0, trial->handle, 0, (const char *)&enough);
    xcb_flush(trial->connection);
    thread_join(painter);
    if (!captured)
        return false;
    uint32_t pixel;
    memcpy(&pixel, capture.pixels + (size_t)capture.stride * (capture.height / 2), sizeof pixel);
    return (pixel & 0xFFFFFF) == COLOUR ||
           FAIL(&trial->error, ERR_FAILED, "the image has the wrong colour");
}

static bool try_pointer(struct trial *trial) {
    struct error *error = &trial->error;
    struct point at = {trial->window.bounds.x + 30, trial->window.bounds.y + 40};
    x11_input_freeze(true);
    bool sent = (x11_window_at(at) == trial->handle ||
                 FAIL(error, ERR_POINT_COVERED, "the test window is covered")) &&
                x11_input_begin(false, 0, error) && x11_input_move(at, error) &&
                x11_input_button(BUTTON_LEFT, true, at, error) &&
                x11_input_button(BUTTON_LEFT, false, at, error) && x11_input_wheel(0, 1, at, error);
    x11_input_freeze(false);
    x11_input_end();
    xcb_button_press_event_t click, wheel;
    return sent && receive(trial, XCB_BUTTON_PRESS, &click) &&
           receive(trial, XCB_BUTTON_PRESS, &wheel) &&
           ((click.detail == 1 && click.event_x == 30 && click.event_y == 40 &&
             wheel.detail == WHEEL_DOWN) ||
            FAIL(error, ERR_FAILED, "the click arrived as button %d at %d,%d", click.detail,
                 click.event_x, click.event_y));
}

static bool try_keys(struct trial *trial) {
    struct error *error = &trial->error;
    x11_input_freeze(true);
    bool sent = (x11_window_focus().window == trial->handle ||
                 FAIL(error, ERR_FOCUS_REQUIRED, "the test window lost the focus")) &&
                x11_input_begin(true, trial->handle, error) &&
                x11_input_press((struct chord){MODIFIER_CTRL, 'a'}, error);
    x11_input_freeze(false);
    xcb_button_press_event_t control, letter;
    bool arrived =
        sent && receive(trial, XCB_KEY_PRESS, &control) && receive(trial, XCB_KEY_PRESS, &letter);
    x11_input_end();
    return arrived && (letter.state & XCB_MOD_MASK_CONTROL ||
                       FAIL(error, ERR_FAILED, "the key arrived without Ctrl"));
}

static bool try_paste(struct trial *trial) {
    static const char TEXT[] = "deskhand 自检";
    struct error *error = &trial->error;
    if (!x11_clipboard_lend(TEXT, &trial->window, error))
        return false;
    int64_t deadline = clock_now() + WAIT_MS;
    struct offer pasted;
    selection_read(x11.atoms[ATOM_CLIPBOARD], x11.atoms[ATOM_UTF8_STRING], sizeof TEXT, deadline,
                   &pasted);
    bool arrived = strcmp(buffer_text(&pasted.bytes), TEXT) == 0;
    buffer_finish(&pasted.bytes);
    bool receipt = x11_clipboard_await_fetch(deadline), restored = x11_clipboard_restore();
    return (arrived || FAIL(error, ERR_CLIPBOARD, "it did not hold the text that was put there")) &&
           (receipt || FAIL(error, ERR_CLIPBOARD, "the fetch of the text was not noticed")) &&
           (restored || FAIL(error, ERR_CLIPBOARD, "it could not be emptied again"));
}

// What is put back would end with this process, so somebody else's content is left alone.
static void try_clipboard(struct trial *trial, finding_sink *report, void *context) {
    trial->window.process.pid = process_id();
    if (selection_owner(x11.atoms[ATOM_CLIPBOARD]))
        report(context, "clipboard", FINDING_WARN, "not tried, so as not to lose what is on it",
               "Nothing needs mending.");
    else if (try_paste(trial))
        report(context, "clipboard", FINDING_PASS, "written, fetched and restored", NULL);
    else
        report(context, "clipboard", FINDING_FAIL, trial->error.message,
               "Pause the clipboard manager, and try again.");
}

void x11_desktop_self_test(finding_sink *report, void *context) {
    static const char TITLE[] = "deskhand self-test";
    static const struct {
        const char *name;
        bool (*run)(struct trial *trial);
    } STEPS[] = {{"window list", try_listing}, {"activation", try_activation},
                 {"capture", try_capture},     {"pointer", try_pointer},
                 {"keys", try_keys},           {0}};
    struct trial trial = {0};
    xcb_connection_t *c = trial.connection = x11_connect(&trial.error);
    if (!c) {
        report(context, "window list", FINDING_FAIL, trial.error.message,
               "Close some programs, and try again.");
        return;
    }
    trial.handle = xcb_generate_id(c);
    xcb_create_window(c, XCB_COPY_FROM_PARENT, trial.handle, x11.root, 100, 100, WIDTH, HEIGHT, 0,
                      XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT,
                      XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK,
                      (uint32_t[]){COLOUR, XCB_EVENT_MASK_EXPOSURE | XCB_EVENT_MASK_BUTTON_PRESS |
                                               XCB_EVENT_MASK_KEY_PRESS});
    xcb_change_property(c, XCB_PROP_MODE_REPLACE, trial.handle, XCB_ATOM_WM_NAME, XCB_ATOM_STRING,
                        8, strlen(TITLE), TITLE);
    xcb_map_window(c, trial.handle);
    for (int i = 0; STEPS[i].name && (i == 0 || trial.window.handle); i++) {
        if (STEPS[i].run(&trial))
            report(context, STEPS[i].name, FINDING_PASS, "works", NULL);
        else
            report(context, STEPS[i].name, FINDING_FAIL, trial.error.message,
                   "Try again without touching the mouse or keyboard; if it fails again, report "
                   "this table.");
    }
    try_clipboard(&trial, report, context);
    xcb_disconnect(c);
    arena_finish(&trial.arena);
}
