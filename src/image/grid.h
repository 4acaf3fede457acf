// Where the labelled markers go on an image.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/geometry.h"

struct marker {
    char label[8];
    struct point at;
    // For an E marker, the frame and index of its element; else empty.
    struct rect frame;
    int index;
};

struct grid {
    // Row by row, and then the E markers.
    struct marker *markers;
    size_t count;
    int columns, rows;
};

// An enabled interactive element, in image pixels.
struct grid_target {
    struct rect frame;
    int index;
};

struct grid grid_layout(struct arena *arena, int width, int height,
                        const struct grid_target *targets, size_t count);
const struct marker *grid_find(const struct grid *grid, const char *label);
// One line that says where every marker is.
void grid_legend(struct buffer *out, const struct grid *grid);
