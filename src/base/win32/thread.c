#include "base/thread.h"

#include <assert.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "base/clock.h"
#include "base/memory.h"

static_assert(sizeof(struct mutex) == sizeof(SRWLOCK), "a mutex is an SRWLOCK");
static_assert(sizeof(struct condition) == sizeof(CONDITION_VARIABLE), "and likewise a condition");

struct start {
    void (*run)(void *context);
    void *context;
};

static unsigned WINAPI enter(void *argument) {
    struct start start = *(struct start *)argument;
    free(argument);
    start.run(start.context);
    return 0;
}

// A `struct thread *` is the thread's handle.
struct thread *thread_start(void (*run)(void *context), void *context) {
    struct start *start = memory_alloc(sizeof *start);
    *start = (struct start){run, context};
    HANDLE thread = (HANDLE)_beginthreadex(NULL, 0, enter, start, 0, NULL);
    if (!thread) {
        fputs("deskhand: cannot start a thread\n", stderr);
        abort();
    }
    return thread;
}

void thread_join(struct thread *thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

bool thread_join_by(struct thread *thread, int64_t deadline) {
    return WaitForSingleObject(thread, (DWORD)clock_left(deadline)) == WAIT_OBJECT_0 &&
           CloseHandle(thread);
}

void thread_detach(struct thread *thread) {
    CloseHandle(thread);
}

void mutex_lock(struct mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void mutex_unlock(struct mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

bool condition_wait(struct condition *condition, struct mutex *mutex, int64_t deadline) {
    DWORD timeout = deadline == NO_DEADLINE ? INFINITE : (DWORD)clock_left(deadline);
    if (timeout == 0)
        return false;
    // The wait's own clock is coarser than ours, so its time-out may come early.
    return SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, timeout,
                                     0) ||
           clock_left(deadline) > 0;
}

void condition_broadcast(struct condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}
