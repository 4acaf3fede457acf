// The light along the edges of a monitor, in four strips so that its middle costs nothing.
#pragma once

#include "overlay/sprite.h"

enum edge { EDGE_AT_TOP, EDGE_AT_BOTTOM, EDGE_AT_LEFT, EDGE_AT_RIGHT, EDGE_COUNT };

// Where the backdrop does not blend, it is a plain outline.
void glow_draw(struct sprite *sprite, const struct backdrop *backdrop, enum edge edge);
