#pragma once

#include "base/buffer.h"
#include "image/image.h"

enum { IMAGE_BYTE_LIMIT = 700 * 1000 };

// Appends a PNG, or a JPEG if that is over the limit. Returns the media type, or NULL on failure.
const char *image_encode(const struct image *image, struct buffer *out);
