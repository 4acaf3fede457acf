// The lines that differ between two rendered listings of one window.
#pragma once

#include "base/buffer.h"
#include "tree/listing.h"

// Appends "-", "~" and "+" lines, and returns how many. An added line follows the line printed just
// above it, or the element that its `after=` names. One that moved is removed and added.
size_t diff_listings(struct buffer *out, const struct listing *before, const struct listing *after);
