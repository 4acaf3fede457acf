// That an element is still the one that was observed, in the same row.
#pragma once

#include "gate/gate.h"

// Sets `now`, `surface` and `at` from the observation alone, as they should be if only the window
// has moved. Does nothing for an element that has been placed already.
bool aim_place(struct gate *gate, struct aim *aim);
// Finds the aim's element in the live tree, and sets `now`, `tree`, `surface` and `at`.
bool check_element(struct gate *gate, struct aim *aim);
// For an element that has passed that.
bool check_in_view(struct gate *gate, const struct aim *aim);
bool check_not_password(struct gate *gate, const struct element *element);
bool check_enabled(struct gate *gate, const struct aim *aim);

// The strip across the scene that holds the line and its row.
struct rect band_of(const struct scene *scene, const struct line *line);
// Whether a press at `point` is one on the line itself: well inside, and on no control within it.
bool is_press_on(const struct listing *listing, const struct line *line, struct point point);
