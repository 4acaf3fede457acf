// Getting the pointer onto its aim: the window in front, no tooltip between.
#pragma once

#include "gate/input.h"

// Sends a hover, a notch, a click or a grab at the input's aim, wherever that is by now.
bool approach_and_send(struct gate *gate, struct input input);
