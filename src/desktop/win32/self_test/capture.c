#include "desktop/win32/self_test/checks.h"

#include <stdlib.h>

#include "base/memory.h"
#include "desktop/win32/capture/route.h"
#include "desktop/win32/native.h"
#include "desktop/win32/worker.h"
#include "desktop/win32/seam.h"

enum { TIMEOUT_MS = 3000, TOLERANCE = 8 };

static bool copy_from_screen(HWND window, struct rect area, struct frame *frame,
                             struct error *error) {
    if (win32_window_at(rect_centre(area)) != native_handle(window))
        return FAIL(error, ERR_POINT_COVERED, "another window covers the test's");
    return screen_copy(area, frame, error);
}

static const struct route {
    const char *name;
    bool (*capture)(HWND window, struct rect area, struct frame *frame, struct error *error);
    bool swatch_only;
} ROUTES[] = {
    {"print_window", print_window_capture},
    {"graphics_capture", graphics_capture},
    {"screen_copy", copy_from_screen, true},
};

struct job {
    const struct route *route;
    HWND window;
    struct rect area, swatch;
    // ERR_NONE if it showed the swatch, and ERR_NO_EFFECT if it showed something else.
    struct error error;
};

// Colour management may shift a colour slightly.
static bool is_swatch_colour(uint32_t pixel) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(pixel >> shift & 0xFF) - (STAGE_COLOUR >> shift & 0xFF)) > TOLERANCE)
            return false;
    return true;
}

// Two opposite corners, so that an image which is shifted or scaled does not pass.
static bool shows_swatch(const struct frame *frame, struct rect swatch) {
    struct point corners[] = {{swatch.x + 1, swatch.y + 1},
                              {swatch.x + swatch.width - 2, swatch.y + swatch.height - 2}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        if (!rect_contains((struct rect){0, 0, frame->width, frame->height}, corners[i]) ||
            !is_swatch_colour(frame->pixels[corners[i].y * frame->width + corners[i].x]))
            return false;
    return true;
}

static void work(void *context) {
    struct job *job = context;
    struct frame frame = {0};
    if (job->route->capture(job->window, job->area, &frame, &job->error)) {
        job->error.code = ERR_NONE;
        if (!shows_swatch(&frame, rect_offset(job->swatch, -job->area.x, -job->area.y)))
            error_set(&job->error, ERR_NO_EFFECT, "the image is not what the window drew");
    }
    frame_finish(&frame);
}

static bool try_route(struct stage *stage, const struct route *route, struct error *error) {
    struct job *job = memory_alloc(sizeof *job);
    struct rect swatch = stage_swatch(stage);
    *job = (struct job){route, stage->native,
                        route->swatch_only ? swatch : native_visible_bounds(stage->native), swatch};
    if (!worker_run(work, free, job, TIMEOUT_MS))
        return FAIL(error, ERR_TIMEOUT, "no image after %d ms", TIMEOUT_MS);
    *error = job->error;
    free(job);
    return error->code == ERR_NONE;
}

// The window fades in as it opens.
static bool is_on_screen(struct stage *stage) {
    struct error ignored;
    return try_route(stage, &ROUTES[COUNT_OF(ROUTES) - 1], &ignored);
}

void check_capture(struct stage *stage) {
    stage_awaits(stage, is_on_screen);
    struct error errors[COUNT_OF(ROUTES)];
    bool covered = false;
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        covered |= try_route(stage, &ROUTES[i], &errors[i]);

    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        enum error_code code = errors[i].code;
        if (covered && code != ERR_NONE && code != ERR_NO_EFFECT)
            stage->report(stage->context, ROUTES[i].name, FINDING_WARN, errors[i].message,
                          "Another route is used. If a screenshot fails, uncover the window.");
        else
            stage_report(stage, ROUTES[i].name, code == ERR_NONE, "shows what the window drew",
                         &errors[i]);
    }
}
