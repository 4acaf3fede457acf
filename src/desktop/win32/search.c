#include "desktop/search.h"

bool a11y_search_tree(struct arena *arena, const struct window *window, const char *text,
                      size_t limit, struct a11y_tree *tree, struct error *error) {
    (void)text, (void)limit;
    if (!a11y_read_tree(arena, window, tree, error))
        return false;
    // Only what is on screen has been searched.
    tree->truncated = "elements";
    return true;
}

bool a11y_read_cells(struct arena *arena, const struct window *window, const struct element *table,
                     struct rect range, struct a11y_cells *cells, struct error *error) {
    (void)arena, (void)window, (void)table, (void)range, (void)cells;
    return FAIL(error, ERR_UNSUPPORTED, "the element cannot be read by row and column");
}
