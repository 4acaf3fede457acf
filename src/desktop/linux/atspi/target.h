// An element of an earlier read, found again.
#pragma once

#include "desktop/accessibility.h"
#include "desktop/linux/atspi/view.h"

struct target {
    struct view view;
    const char *path;
    bool has_text, has_editable_text, has_value, has_action, has_selection, has_table;
};

bool target_find(struct arena *arena, const struct window *window, const struct element *element,
                 struct target *target, struct error *error);

bool target_is_sheet(const struct target *target);

// Toolkits count offsets in characters or in UTF-16 units.
struct counted_text {
    struct a11y_text text;
    bool utf16;
};

bool target_read_text(struct arena *arena, const struct target *target, struct counted_text *read,
                      struct error *error);
int counted_text_offset(const struct counted_text *read, size_t byte_offset);
