// The one mapping between screen pixels and the pixels of the image that a model is given.
#pragma once

#include "base/geometry.h"

enum { IMAGE_SIDE_LIMIT = 1568 };

struct mapping {
    // The part of the screen that the image shows.
    struct rect source;
    int width, height;
};

// The largest image of `source` within the limits. It is never enlarged.
struct mapping mapping_fit(struct rect source, int max_pixels);
bool mapping_contains(const struct mapping *mapping, struct point in_image);

// Pixel centres map to the pixels that hold them.
struct point mapping_to_screen(const struct mapping *mapping, struct point in_image);
struct point mapping_to_image(const struct mapping *mapping, struct point on_screen);
// Clipped to the image. What is in it at all is at least one pixel each way.
struct rect mapping_rect_to_image(const struct mapping *mapping, struct rect on_screen);
struct rect mapping_rect_to_screen(const struct mapping *mapping, struct rect in_image);
