#pragma once

#include <stdint.h>

// Milliseconds from an arbitrary start. Never goes back, counts time spent suspended, and is
// accurate to about 1 ms. A deadline is a value of this clock.
int64_t clock_now(void);
// Milliseconds until `deadline`, or 0 once it has passed.
int clock_left(int64_t deadline);
// Accurate to about 1 ms.
void clock_sleep(int milliseconds);
