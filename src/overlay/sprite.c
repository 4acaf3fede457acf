#include "overlay/sprite.h"

#include <stdlib.h>

#include "base/memory.h"

enum { SHADOW_LAYERS = 8 };

void sprite_init(struct sprite *sprite, struct rect place) {
    size_t count = MAX_OF((size_t)place.width * place.height, 1);
    *sprite = (struct sprite){memory_alloc(count * sizeof *sprite->pixels), place};
}

void sprite_finish(struct sprite *sprite) {
    free(sprite->pixels);
    *sprite = (struct sprite){0};
}

cairo_t *sprite_begin(struct sprite *sprite, double scale) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)sprite->pixels, CAIRO_FORMAT_ARGB32, sprite->place.width,
        sprite->place.height, sprite->place.width * (int)sizeof *sprite->pixels);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

// cairo has no blur, but faint strokes of growing width add up to one.
void sprite_shadow(cairo_t *cairo, double spread, double density) {
    for (int layer = 1; layer <= SHADOW_LAYERS; layer++) {
        double reach = (double)layer / SHADOW_LAYERS;
        cairo_set_source_rgba(cairo, 0, 0, 0, 2 * density * (1.1 - reach) / SHADOW_LAYERS);
        cairo_set_line_width(cairo, 2 * spread * reach);
        cairo_stroke_preserve(cairo);
    }
}

void sprite_use_blue(cairo_t *cairo, double alpha) {
    cairo_set_source_rgba(cairo, 0x1F / 255.0, 0x6F / 255.0, 0xEB / 255.0, alpha);
}
