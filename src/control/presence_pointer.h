// Borrowing the real pointer from the user, and giving it back. Only at the head of the queue.
#pragma once

#include "base/geometry.h"

// Moves it home if it is still parked and no button is down, and says whether it did.
typedef bool pointer_mover(struct point parked, struct point home);

// Before an action moves it. Returns where it is.
struct point pointer_borrow(pointer_mover *move_back);
// After that action, which meant to leave it at `meant`.
void pointer_park(struct point meant);
// Moves it to where the user last left it, unless the user has taken it back.
void pointer_return(void);
// Where it is, as if it had not been given back: only the user or an action changes this.
struct point pointer_as_left(void);
