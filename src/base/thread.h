// Threads, locks and conditions. A zeroed mutex or condition is ready and needs no clean-up.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
// An SRWLOCK and a CONDITION_VARIABLE, without bringing windows.h into every file.
struct mutex {
    void *native;
};
struct condition {
    void *native;
};
#else
#include <pthread.h>
struct mutex {
    pthread_mutex_t native;
};
struct condition {
    pthread_cond_t native;
};
#endif

#define NO_DEADLINE INT64_MAX

// Ends the process if no thread can be had. Follow with exactly one of join and detach.
struct thread *thread_start(void (*run)(void *context), void *context);
void thread_join(struct thread *thread);
// False at the deadline, and the thread is then still to be joined.
bool thread_join_by(struct thread *thread, int64_t deadline);
void thread_detach(struct thread *thread);

void mutex_lock(struct mutex *mutex);
void mutex_unlock(struct mutex *mutex);

// False once the deadline has passed. May wake early, so call it in a loop.
bool condition_wait(struct condition *condition, struct mutex *mutex, int64_t deadline);
void condition_broadcast(struct condition *condition);
