#include "desktop/win32/seam.h"

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/route.h"

bool win32_a11y_search_tree(struct arena *arena, const struct window *window, const char *text,
                            size_t limit, struct a11y_tree *tree, struct error *error) {
    return control_answers(native_window(window->handle), error) &&
           route_read_tree(arena, window, (struct search){true, text, limit}, tree, error);
}

static bool read_cells(struct call *call) {
    if (!call->provider->read_cells)
        return FAIL(&call->error, ERR_UNSUPPORTED, "The element cannot be read by row and column.");
    return call->provider->read_element(call) && call->provider->read_cells(call);
}

bool win32_a11y_read_cells(struct arena *arena, const struct window *window,
                           const struct element *table, struct rect range, struct a11y_cells *cells,
                           struct error *error) {
    if (!control_answers(native_window(table->window), error))
        return false;
    struct call *call = route_call_about(window, table), answer;
    call->cells.range = range;
    if (!call_read(call, read_cells, arena, &answer, error))
        return false;
    *cells = answer.cells;
    return true;
}
