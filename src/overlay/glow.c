#include "overlay/glow.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { GLOW_DIP = 40, OUTLINE_DIP = 3 };
// Lighter than the icon's blue, so that it reads as light on a dark desktop too.
enum { RED = 0x2F, GREEN = 0x81, BLUE = 0xF7 };

static struct rect strip(struct rect whole, int depth, enum edge edge) {
    int side = whole.height - 2 * depth;
    const struct rect strips[] = {
        [EDGE_AT_TOP] = {0, 0, whole.width, depth},
        [EDGE_AT_BOTTOM] = {0, whole.height - depth, whole.width, depth},
        [EDGE_AT_LEFT] = {0, depth, depth, side},
        [EDGE_AT_RIGHT] = {whole.width - depth, depth, depth, side},
    };
    return strips[edge];
}

// A bright rim and a long tail. `inward` runs from 0 at the edge to 1 where the glow ends.
static double strength(double inward) {
    return 0.62 * pow(1 - inward, 2.4) + 0.3 * exp(-inward * 22);
}

static uint32_t premultiplied(double alpha) {
    return (uint32_t)(alpha * 255 + 0.5) << 24 | (uint32_t)(alpha * RED + 0.5) << 16 |
           (uint32_t)(alpha * GREEN + 0.5) << 8 | (uint32_t)(alpha * BLUE + 0.5);
}

// How much of the desktop shows through at `position`, on an axis of this length.
static double clearness(const double *profile, int depth, int position, int length) {
    return 1 - profile[MIN_OF(MIN_OF(position, length - 1 - position), depth)];
}

void glow_draw(struct sprite *sprite, const struct backdrop *backdrop, enum edge edge) {
    struct rect whole = backdrop->monitor;
    int depth = (int)lround((backdrop->blends ? GLOW_DIP : OUTLINE_DIP) * backdrop->scale);
    depth = MIN_OF(depth, MIN_OF(whole.width, whole.height) / 3);
    double *profile = memory_alloc((depth + 1) * sizeof *profile);
    for (int i = 0; i < depth; i++)
        profile[i] = backdrop->blends ? strength((i + 0.5) / depth) : 1;

    struct rect area = strip(whole, depth, edge);
    sprite_init(sprite, rect_offset(area, whole.x, whole.y));
    uint32_t *pixel = sprite->pixels;
    for (int y = area.y; y < area.y + area.height; y++) {
        double clear = clearness(profile, depth, y, whole.height);
        for (int x = area.x; x < area.x + area.width; x++)
            *pixel++ = premultiplied(1 - clear * clearness(profile, depth, x, whole.width));
    }
    free(profile);
}
