// Reserving the number of an X display. Left to choose for itself, a server looks only at its own
// network namespace, and removes the socket file of a live server in another.
#pragma once

#include "base/error.h"

// Reserves the next that is free for this process, giving up any that it had.
bool display_number_claim_next(int *number, struct error *error);
// Call once its server has ended.
void display_number_release(void);
