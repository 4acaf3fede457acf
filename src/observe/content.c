#include "observe/content.h"

#include "desktop/desktop.h"
#include "observe/disclosure.h"

bool content_read_text(struct arena *arena, const struct scene *scene,
                       const struct element *element, struct a11y_text *text, struct error *error) {
    return disclosure_allows_element(element, error) &&
           desktop->a11y.read_text(arena, scene_window_of(scene, element), element, text, error);
}

bool content_read_cells(struct arena *arena, const struct scene *scene, const struct element *table,
                        struct rect range, struct a11y_cells *cells, struct error *error) {
    return disclosure_allows_element(table, error) &&
           desktop->a11y.read_cells(arena, scene_window_of(scene, table), table, range, cells,
                                    error);
}
