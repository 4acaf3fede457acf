// Reaching the parts of a window that are not on screen. The rules of accessibility.h apply.
#pragma once

#include "desktop/accessibility.h"

// Reads the window's tree with what is scrolled out of sight, on another tab or in a closed menu.
// Those have bounds that are empty or lie outside their container, and their keys work with all of
// accessibility.h. Of a long list or table it need give only the rows on screen and up to `limit`
// more whose name contains `text`, ignoring case; with `text` NULL, any `limit` more.
bool a11y_search_tree(struct arena *arena, const struct window *window, const char *text,
                      size_t limit, struct a11y_tree *tree, struct error *error);

struct a11y_cells {
    // The size of the whole table. A spreadsheet's is that of its empty grid.
    int rows, columns;
    // What was read: the range asked for, as far as the table reaches. Its x is the column.
    struct rect range;
    // Row by row. NULL for an empty cell.
    const char **texts;
};

// Reads a range of a table or list, counted from 0; an empty range gives only the size. Fails with
// ERR_UNSUPPORTED if the element cannot be read by position.
bool a11y_read_cells(struct arena *arena, const struct window *window, const struct element *table,
                     struct rect range, struct a11y_cells *cells, struct error *error);
