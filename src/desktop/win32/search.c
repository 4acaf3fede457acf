#include "desktop/win32/seam.h"

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/route.h"

bool win32_a11y_search_tree(struct arena *arena, const struct window *window, const char *text,
                            size_t limit, struct a11y_tree *tree, struct error *error) {
    return control_answers(native_window(window->handle), error) &&
           route_read_tree(arena, window, (struct search){true, text, limit}, tree, error);
}

static bool read_cells(struct job *job) {
    if (!job->provider->read_cells)
        return FAIL(&job->error, ERR_UNSUPPORTED, "The element cannot be read by row and column.");
    return job->provider->read_element(job) && job->provider->read_cells(job);
}

bool win32_a11y_read_cells(struct arena *arena, const struct window *window,
                           const struct element *table, struct rect range, struct a11y_cells *cells,
                           struct error *error) {
    if (!control_answers(native_window(table->window), error))
        return false;
    struct job *job = route_job_about(window, table), answer;
    job->cells.range = range;
    if (!job_read(job, read_cells, arena, &answer, error))
        return false;
    *cells = answer.cells;
    return true;
}
