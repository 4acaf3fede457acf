// Finding out that an application has handled its input. An answer to a sent message does not show
// that, because sent messages overtake queued input. WM_PAINT is the opposite: a thread gets it
// only when no input is waiting. So one pixel is invalidated, and its repainting is the receipt.

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "desktop/win32/seam.h"
#include "desktop/win32/native.h"
#include "desktop/win32/worker.h"

enum {
    // Between two pings a millisecond apart a thread takes at least one queued message, so after
    // this many even a window that is never fully painted has had its input.
    PING_LIMIT = 32,
    // A thread that answers this fast was idle.
    PROMPT_MS = 2,
    ROUND_LIMIT = 8,
    DEPTH_LIMIT = 64,
};

struct job {
    HWND window, focus;
    int64_t deadline;
    bool caught_up;
};

// Finds a pixel that is on screen, and the innermost window of the same thread that paints it.
static HWND find_probe(HWND window, RECT *pixel) {
    RECT client = {0};
    GetClientRect(window, &client);
    MapWindowPoints(window, NULL, (POINT *)&client, 2);
    struct rect visible = rect_intersect(native_rect(client), native_screen());
    DWORD thread = GetWindowThreadProcessId(window, NULL);
    for (int depth = 0;; depth++) {
        // Two pixels each way still make one in a window that Windows scales up.
        *pixel = (RECT){visible.x, visible.y, visible.x + 2, visible.y + 2};
        // As a pair of points, which keeps it inside a mirrored window.
        MapWindowPoints(NULL, window, (POINT *)pixel, 2);
        POINT point = {pixel->left, pixel->top};
        HWND child = ChildWindowFromPointEx(window, point, CWP_SKIPINVISIBLE | CWP_SKIPTRANSPARENT);
        RECT inner;
        if (depth == DEPTH_LIMIT || !child || child == window ||
            GetWindowThreadProcessId(child, NULL) != thread || !GetClientRect(child, &inner))
            return window;
        MapWindowPoints(child, NULL, (POINT *)&inner, 2);
        struct rect narrowed = rect_intersect(visible, native_rect(inner));
        if (rect_is_empty(narrowed))
            return window;
        window = child;
        visible = narrowed;
    }
}

static bool ping(HWND window, int64_t deadline) {
    return clock_left(deadline) > 0 && native_answers(window, clock_left(deadline));
}

static bool drain(HWND window, int64_t deadline) {
    RECT pixel;
    HWND probe = find_probe(window, &pixel);
    int pings = 0;
    // A handler that paints at once gives the receipt early, with input still queued. Its thread
    // is then busy, so the test is repeated until two in a row find it idle.
    for (int round = 0, idle = 0; round < ROUND_LIMIT && idle < 2 && pings < PING_LIMIT; round++) {
        RedrawWindow(probe, &pixel, NULL, RDW_INVALIDATE | RDW_NOCHILDREN);
        bool pending, prompt;
        do {
            clock_sleep(1);
            pending = GetUpdateRect(probe, NULL, FALSE);
            int64_t sent = clock_now();
            if (!ping(window, deadline))
                return !IsWindow(window);
            prompt = clock_now() - sent <= PROMPT_MS;
        } while (pending && ++pings < PING_LIMIT);
        idle = prompt ? idle + 1 : 0;
    }
    return true;
}

static void catch_up(void *context) {
    struct job *job = context;
    job->caught_up =
        (!job->focus || drain(job->focus, job->deadline)) && drain(job->window, job->deadline);
}

bool win32_watch_catch_up(const struct window *window, int64_t deadline) {
    HWND native = native_window(window->handle);
    if (!IsWindow(native))
        return true;
    struct job *job = memory_alloc(sizeof *job);
    *job = (struct job){.window = native, .deadline = deadline};
    // Store apps and embedded views take their keys on another thread than the frame's.
    struct focus focus = win32_window_focus();
    HWND control = native_window(focus.control);
    if (focus.window == window->handle &&
        GetWindowThreadProcessId(control, NULL) != GetWindowThreadProcessId(native, NULL))
        job->focus = control;

    if (!worker_run(catch_up, free, job, clock_left(deadline)))
        return !IsWindow(native);
    bool caught_up = job->caught_up;
    free(job);
    return caught_up;
}
