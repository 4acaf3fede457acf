#include "base/clock.h"

#include <limits.h>

int clock_left(int64_t deadline) {
    int64_t left = deadline - clock_now();
    return left <= 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left;
}
