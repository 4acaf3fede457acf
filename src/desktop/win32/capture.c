#include "desktop/win32/seam.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "desktop/win32/capture/route.h"
#include "desktop/win32/native.h"
#include "desktop/win32/worker.h"

enum { ANSWER_TIMEOUT_MS = 250, SIDE_LIMIT = 16384, REMEMBERED_FAILURES = 32, RETRY_MS = 30000 };

static const struct route {
    const char *method;
    bool (*capture)(HWND window, struct rect bounds, struct frame *frame, struct error *error);
    int timeout_ms;
    bool served_by_app;
} ROUTES[] = {
    {"print_window", print_window_capture, 1000, true},
    {"graphics_capture", graphics_capture, 2000, false},
};

// Routes that failed lately, which are not worth their cost on every call.
static struct failure {
    const struct route *route;
    window_handle window;
    int64_t retry;
    struct error error;
} failures[REMEMBERED_FAILURES];

static struct frame latest;

struct job {
    const struct route *route;
    HWND window;
    struct rect bounds;
    struct frame frame;
    bool captured;
    struct error error;
};

static const struct failure *recall_failure(const struct route *route, window_handle window) {
    for (size_t i = 0; i < COUNT_OF(failures); i++)
        if (failures[i].route == route && failures[i].window == window &&
            clock_left(failures[i].retry) > 0)
            return &failures[i];
    return NULL;
}

static void remember_failure(const struct route *route, window_handle window,
                             const struct error *error) {
    static size_t next;
    failures[next++ % COUNT_OF(failures)] =
        (struct failure){route, window, clock_now() + RETRY_MS, *error};
}

static void work(void *context) {
    struct job *job = context;
    job->captured = job->route->capture(job->window, job->bounds, &job->frame, &job->error);
}

static void discard(void *context) {
    struct job *job = context;
    frame_finish(&job->frame);
    free(job);
}

static bool run_route(const struct route *route, const struct window *window, struct error *error) {
    struct job *job = memory_alloc(sizeof *job);
    *job = (struct job){route, native_window(window->handle), window->bounds};
    if (!worker_run(work, discard, job, route->timeout_ms))
        return FAIL(error, ERR_TIMEOUT, "no image after %d ms", route->timeout_ms);
    bool captured = job->captured;
    if (captured) {
        latest = job->frame;
        job->frame = (struct frame){0};
    } else {
        *error = job->error;
    }
    discard(job);
    return captured;
}

static bool check_unchanged(const struct window *window, struct error *error) {
    HWND native = native_window(window->handle);
    if (!IsWindowVisible(native))
        return FAIL(error, ERR_WINDOW_CHANGED, "the window has closed");
    if (IsIconic(native))
        return FAIL(error, ERR_WINDOW_CHANGED, "the window is minimised");
    struct rect now = native_visible_bounds(native);
    return (now.width == window->bounds.width && now.height == window->bounds.height) ||
           FAIL(error, ERR_LAYOUT_CHANGED, "the window's size has changed");
}

static bool try_route(const struct route *route, const struct window *window, struct error *error) {
    const struct failure *failure = recall_failure(route, window->handle);
    if (failure) {
        *error = failure->error;
        return false;
    }
    if (route->served_by_app && !native_answers(native_window(window->handle), ANSWER_TIMEOUT_MS))
        return FAIL(error, ERR_TIMEOUT, "the application is not responding");
    if (run_route(route, window, error))
        return true;
    // A window that changed under the route says nothing about the route.
    if (check_unchanged(window, error))
        remember_failure(route, window->handle, error);
    return false;
}

static bool start_capture(struct rect area, struct error *error) {
    frame_finish(&latest);
    return (!rect_is_empty(area) && area.width <= SIDE_LIMIT && area.height <= SIDE_LIMIT) ||
           FAIL(error, ERR_FAILED, "cannot capture %dx%d pixels", area.width, area.height);
}

static bool deliver(const char *method, struct capture *capture) {
    *capture = (struct capture){(const uint8_t *)latest.pixels, latest.width, latest.height,
                                latest.width * (int)sizeof *latest.pixels, method};
    return true;
}

bool win32_capture_window(const struct window *window, struct capture *capture,
                          struct error *error) {
    if (!check_unchanged(window, error) || !start_capture(window->bounds, error))
        return false;
    const struct route *used = NULL;
    struct buffer reasons = {0};
    for (size_t i = 0; !used && i < COUNT_OF(ROUTES); i++) {
        if (try_route(&ROUTES[i], window, error))
            used = &ROUTES[i];
        else
            buffer_printf(&reasons, "%s%s: %s", i ? "; " : "", ROUTES[i].method, error->message);
    }
    if (!used)
        error_set(error, ERR_FAILED, "%s", buffer_text(&reasons));
    buffer_finish(&reasons);
    return check_unchanged(window, error) && used && deliver(used->method, capture);
}

bool win32_capture_screen(struct rect area, struct capture *capture, struct error *error) {
    return start_capture(area, error) && screen_copy(area, &latest, error) &&
           deliver("screen_copy", capture);
}
