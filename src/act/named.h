// Finding the element that a step names, when its turn comes.
#pragma once

#include "act/step.h"
#include "tree/match.h"

// Narrows the query so that it can match nothing but what the person will be told.
void named_fix_for_approval(const struct step *step, struct query *query);
// Makes an observation of the window whose one line is the match. `*changes` gains what the watch
// saw meanwhile.
bool named_find(struct step *step, const struct query *query, struct window_state *found,
                unsigned *changes);
