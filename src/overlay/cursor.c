#include "overlay/cursor.h"

#include <math.h>

#include "base/memory.h"

// In DIP from the tip.
enum { REACH = 30, HAZE_RADIUS = 26, RIPPLE_RADIUS = 22 };

static const double OUTLINE = 1.55, SQUEEZE_DEPTH = 0.2;
static const double ARROW[][2] = {{0, 0}, {19, 11.2}, {10.2, 13.6}, {4.8, 21.4}};

static void draw_haze(cairo_t *cairo, double density) {
    cairo_pattern_t *haze = cairo_pattern_create_radial(0, 0, 0, 0, 0, HAZE_RADIUS);
    for (int stop = 0; stop <= 8; stop++)
        cairo_pattern_add_color_stop_rgba(haze, stop / 8.0, 0.55, 0.55, 0.55,
                                          0.42 * density * (1 + cos(M_PI * stop / 8)) / 2);
    cairo_set_source(cairo, haze);
    cairo_arc(cairo, 0, 0, HAZE_RADIUS, 0, 2 * M_PI);
    cairo_fill(cairo);
    cairo_pattern_destroy(haze);
}

static void draw_ripple(cairo_t *cairo, double spread) {
    cairo_arc(cairo, 0, 0, RIPPLE_RADIUS * spread, 0, 2 * M_PI);
    sprite_use_blue(cairo, 0.3 * (1 - spread));
    cairo_fill_preserve(cairo);
    sprite_use_blue(cairo, 1 - spread * spread);
    cairo_set_line_width(cairo, 2);
    cairo_stroke(cairo);
}

static void add_arrow(cairo_t *cairo, double size, double drop) {
    cairo_new_path(cairo);
    for (size_t i = 0; i < COUNT_OF(ARROW); i++)
        cairo_line_to(cairo, ARROW[i][0] * size + drop / 2, ARROW[i][1] * size + drop);
    cairo_close_path(cairo);
}

static void draw(cairo_t *cairo, struct pose pose, bool soft) {
    // It shrinks towards the tip, which so stays on the target.
    double size = 1 - SQUEEZE_DEPTH * pose.squeeze;
    if (soft && pose.haze > 0)
        draw_haze(cairo, pose.haze);
    if (soft && pose.ripple > 0)
        draw_ripple(cairo, pose.ripple);
    if (soft) {
        add_arrow(cairo, size, 1.2);
        sprite_shadow(cairo, 3.5, 0.4);
    }
    add_arrow(cairo, size, 0);
    cairo_set_source_rgb(cairo, 0.38, 0.36, 0.35);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_set_line_width(cairo, OUTLINE);
    cairo_stroke(cairo);
}

void cursor_draw(struct sprite *sprite, const struct backdrop *backdrop, struct pose pose) {
    int reach = (int)ceil(REACH * backdrop->scale);
    sprite_init(sprite, (struct rect){-reach, -reach, 2 * reach, 2 * reach});
    cairo_t *cairo = sprite_begin(sprite, backdrop->scale);
    cairo_translate(cairo, (reach + 0.5) / backdrop->scale, (reach + 0.5) / backdrop->scale);
    draw(cairo, pose, backdrop->blends);
    cairo_destroy(cairo);
}

void cursor_stamp(void *pixels, int width, int height, struct point tip) {
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, width, height, width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_translate(cairo, tip.x + 0.5, tip.y + 0.5);
    draw(cairo, (struct pose){.haze = 1}, true);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}
