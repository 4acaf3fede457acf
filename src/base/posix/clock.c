#include "base/clock.h"

#include <errno.h>
#include <time.h>

int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void clock_sleep(int milliseconds) {
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

struct calendar_time clock_calendar(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    struct calendar_time time = {.millisecond = (int)(now.tv_nsec / 1000000)};
    strftime(time.to_the_second, sizeof time.to_the_second, "%Y-%m-%dT%H:%M:%S",
             gmtime_r(&now.tv_sec, &(struct tm){0}));
    return time;
}
