// Fields that hide their text without having the role of a password field. GTK 4.8 hands out what
// is in an entry whose text is invisible, and a web page can mask any field with a style.
#pragma once

#include "desktop/linux/atspi/node.h"

// Whether what the field draws has to be compared with its text.
bool secret_may_be_masked(const struct view *view, uint32_t role, uint64_t states);
// Whether a field that draws the line `shown` hides `text`, which may be only the start.
bool secret_is_masked(const char *text, const char *shown);
// Whether this is a mask, which browsers give for the text of a masked field.
bool secret_is_mask(uint64_t states, const char *text);

// Follows a walk. Takes an empty field of GTK 4 for a password field if it is called one.
bool secret_review(struct walk *walk, struct element *root, struct error *error);
