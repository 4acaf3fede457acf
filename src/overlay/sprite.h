// A piece of the overlay, as pixels.
#pragma once

#include <cairo.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

struct sprite {
    // Premultiplied ARGB, with no gaps between rows.
    uint32_t *pixels;
    // Where it belongs on the screen; the cursor's is relative to its tip.
    struct rect place;
};

// What the overlay is drawn for.
struct backdrop {
    struct rect monitor;
    // Pixels in a DIP.
    double scale;
    // Without this a pixel can only be there or not, so nothing soft is drawn.
    bool blends;
};

// Transparent.
void sprite_init(struct sprite *sprite, struct rect place);
void sprite_finish(struct sprite *sprite);
// Draws in DIP. Release with cairo_destroy.
cairo_t *sprite_begin(struct sprite *sprite, double scale);
// A soft shadow under the current path, which is kept. It reaches `spread` beyond the path.
void sprite_shadow(cairo_t *cairo, double spread, double density);
// The blue of deskhand's icon.
void sprite_use_blue(cairo_t *cairo, double alpha);
