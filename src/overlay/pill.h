// The notice at the top of the monitor.
#pragma once

#include "overlay/caption.h"
#include "overlay/sprite.h"

// Loads fonts, which can take long the first time.
void pill_draw(struct sprite *sprite, const struct backdrop *backdrop,
               const struct caption *caption);
