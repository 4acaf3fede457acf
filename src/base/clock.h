#pragma once

#include <stdint.h>

// Milliseconds from an arbitrary start. Never goes back, counts time spent suspended, and is
// accurate to about 1 ms. A deadline is a value of this clock.
int64_t clock_now(void);
// Milliseconds until `deadline`, or 0 once it has passed.
int clock_left(int64_t deadline);
// Accurate to about 1 ms.
void clock_sleep(int milliseconds);

struct calendar_time {
    // Such as 2026-01-31T23:59:59.
    char to_the_second[40];
    int millisecond;
};

// The date and time in UTC.
struct calendar_time clock_calendar(void);
