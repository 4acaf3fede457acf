// Finding out whether text arrived, from the control itself.
#pragma once

#include "act/step.h"

// Notes what the control holds now. One that cannot be read is no failure, but cannot be verified.
bool readback_begin(struct step *step, const struct element *subject);
// Waits, for a bounded time, until the control holds what is expected, and sets the status.
// `inserted` is the text that was put in, or NULL where the whole value was replaced.
bool readback_verify(struct step *step, const char *inserted);
