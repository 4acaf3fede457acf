// For each kind of input, that its target is live what the agent saw, and one that policy allows.
// They may wait on the application, so the gate looks at the stop again after them.
#pragma once

#include "gate/input.h"

bool check_arrival(struct gate *gate, struct input *input);
bool check_pointing(struct gate *gate, struct input *input);
bool check_press(struct gate *gate, struct input *input);
bool check_drop(struct gate *gate, struct input *input);
bool check_keys(struct gate *gate, struct input *input);
bool check_not_reserved(struct gate *gate, struct chord chord);
bool check_write(struct gate *gate, struct input *input);
bool check_window_command(struct gate *gate, struct input *input);
bool check_launch(struct gate *gate, struct input *input);
