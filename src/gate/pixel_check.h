// That the pixels around a point are as observed, where no element vouches for them.
#pragma once

#include "gate/gate.h"

bool needs_pixels(const struct aim *aim);
// The aim has been placed. Made before the pointer arrives and lights things up, and again after.
bool check_pixels(struct gate *gate, struct aim *aim);
// Notes that the call's own input is changing what is around these points.
void footprints_add(struct gate *gate, struct point from, struct point to);
// The same for text that is entered where the last press was.
void footprints_add_text(struct gate *gate);
