// The tree as text: one element a line.
#pragma once

#include "base/buffer.h"
#include "tree/listing.h"

// Appends a JSON string of at most `limit` characters and an ellipsis. Nothing in it can break a
// line or reorder what follows.
void render_quoted(struct buffer *out, const char *text, size_t limit);
// The same, as a string.
const char *quoted(struct arena *arena, const char *text, size_t limit);
// Such as `button "Save"`, for messages.
const char *render_brief(struct arena *arena, const struct line *line);

// `frame` is in image pixels; an empty one is printed as `offscreen`.
const char *render_line(struct arena *arena, const struct line *line, struct rect frame);
// Drops rendered lines, other than the focused one, once the text is too long for a host.
void render_trim(struct listing *listing);
void render_listing(struct buffer *out, const struct listing *listing);
