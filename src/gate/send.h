// The one way by which anything reaches the desktop.
#pragma once

#include "gate/input.h"

// Checks the stop, cancellation, deadline, consent, policy and live target, and then sends the
// input. Any that may have an effect sets `gate->sent`, and ends every observation.
enum delivery gate_send(struct gate *gate, struct input *input);
// The same, for a caller that has no other route to try.
bool gate_pass(struct gate *gate, struct input input);

// After a paste: waits until the application has taken the text.
bool gate_await_paste(struct gate *gate);
// Abandons a drag, releases keys and buttons, and gives the clipboard back, whatever has happened.
// Returns whether a borrowed clipboard has its content again.
bool gate_close(struct gate *gate);

// A pointer_mover, for when the agent has been idle for a while.
bool gate_return_pointer(struct point parked, struct point home);
