#include "base/clock.h"

#include <stdio.h>
#include <windows.h>

int64_t clock_now(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return count.QuadPart / frequency.QuadPart * 1000 +
           count.QuadPart % frequency.QuadPart * 1000 / frequency.QuadPart;
}

void clock_sleep(int milliseconds) {
    if (milliseconds <= 0)
        return;
    // Sleep rounds up to the system's tick, usually 15.6 ms.
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                                          TIMER_MODIFY_STATE | SYNCHRONIZE);
    LARGE_INTEGER due = {.QuadPart = -10000LL * milliseconds};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else
        Sleep((DWORD)milliseconds);
    if (timer)
        CloseHandle(timer);
}

struct calendar_time clock_calendar(void) {
    SYSTEMTIME now;
    GetSystemTime(&now);
    struct calendar_time time = {.millisecond = now.wMilliseconds};
    snprintf(time.to_the_second, sizeof time.to_the_second, "%04d-%02d-%02dT%02d:%02d:%02d",
             now.wYear, now.wMonth, now.wDay, now.wHour, now.wMinute, now.wSecond);
    return time;
}
