// What is drawn on a screenshot after it has been scaled.
#pragma once

#include "image/grid.h"
#include "image/image.h"

void annotate_grid(struct image *image, const struct grid *grid);
// Where the last pointer action landed.
void annotate_ring(struct image *image, struct point at);
// Where an earlier one did.
void annotate_dot(struct image *image, struct point at);
