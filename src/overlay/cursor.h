// The software cursor.
#pragma once

#include "overlay/motion.h"
#include "overlay/sprite.h"

// The sprite's place is such that the tip is on the pixel 0,0.
void cursor_draw(struct sprite *sprite, const struct backdrop *backdrop, struct pose pose);
// Draws it with its haze on an opaque picture, whose rows have no gaps between them.
void cursor_stamp(void *pixels, int width, int height, struct point tip);
