// Captured pixels, in the layout of struct capture with no gaps between rows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"

struct frame {
    uint32_t *pixels;
    int width, height;
};

enum { FRAME_COLOUR = 0x00FFFFFF };

// All black. Replaces what it held.
void frame_reset(struct frame *frame, int width, int height);
void frame_finish(struct frame *frame);
// Fills `area` of the frame, which must hold it, from rows that are `stride` bytes apart.
void frame_fill(struct frame *frame, struct rect area, const void *rows, size_t stride);
// Whether at least 99.5% of the pixels in `area` have none of the bits in `mask`.
bool frame_is_blank(const struct frame *frame, struct rect area, uint32_t mask);
