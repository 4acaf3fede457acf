#include "image/mapping.h"

#include <math.h>

#include "base/memory.h"

struct mapping mapping_fit(struct rect source, int max_pixels) {
    double width = source.width, height = source.height;
    double scale =
        fmin(1, fmin(sqrt(max_pixels / (width * height)), IMAGE_SIDE_LIMIT / fmax(width, height)));
    // The nudge keeps a side that should come out whole from being rounded down.
    return (struct mapping){source, MAX_OF(1, (int)(width * scale + 1e-9)),
                            MAX_OF(1, (int)(height * scale + 1e-9))};
}

bool mapping_contains(const struct mapping *mapping, struct point in_image) {
    return rect_contains((struct rect){0, 0, mapping->width, mapping->height}, in_image);
}

static int map_pixel(int pixel, int from, int to) {
    return (int)floor((pixel + 0.5) * to / from);
}

struct point mapping_to_screen(const struct mapping *mapping, struct point in_image) {
    struct rect source = mapping->source;
    return (struct point){source.x + map_pixel(in_image.x, mapping->width, source.width),
                          source.y + map_pixel(in_image.y, mapping->height, source.height)};
}

struct point mapping_to_image(const struct mapping *mapping, struct point on_screen) {
    struct rect source = mapping->source;
    return (struct point){map_pixel(on_screen.x - source.x, source.width, mapping->width),
                          map_pixel(on_screen.y - source.y, source.height, mapping->height)};
}

static void map_span(int *start, int *length, int from, int to) {
    int end = (int)lround((double)(*start + *length) * to / from);
    *start = MIN_OF((int)lround((double)*start * to / from), to - 1);
    *length = MAX_OF(end - *start, 1);
}

struct rect mapping_rect_to_image(const struct mapping *mapping, struct rect on_screen) {
    struct rect source = mapping->source, rect = rect_intersect(on_screen, source);
    if (rect_is_empty(rect))
        return rect;
    rect = rect_offset(rect, -source.x, -source.y);
    map_span(&rect.x, &rect.width, source.width, mapping->width);
    map_span(&rect.y, &rect.height, source.height, mapping->height);
    return rect;
}

struct rect mapping_rect_to_screen(const struct mapping *mapping, struct rect in_image) {
    struct rect source = mapping->source;
    map_span(&in_image.x, &in_image.width, mapping->width, source.width);
    map_span(&in_image.y, &in_image.height, mapping->height, source.height);
    return rect_offset(in_image, source.x, source.y);
}
