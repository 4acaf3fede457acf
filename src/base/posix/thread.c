#include "base/thread.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/memory.h"

// The default of 8 MiB soon uses up a limit on address space.
enum { STACK_SIZE = 1024 * 1024 };

struct thread {
    pthread_t native;
};

struct entry {
    void (*run)(void *context);
    void *context;
};

static void *enter(void *argument) {
    struct entry entry = *(struct entry *)argument;
    free(argument);
    entry.run(entry.context);
    return NULL;
}

struct thread *thread_start(void (*run)(void *context), void *context) {
    struct thread *thread = memory_alloc(sizeof *thread);
    struct entry *entry = memory_alloc(sizeof *entry);
    *entry = (struct entry){run, context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&thread->native, &attributes, enter, entry) != 0) {
        fputs("deskhand: cannot start a thread\n", stderr);
        abort();
    }
    pthread_attr_destroy(&attributes);
    return thread;
}

void thread_join(struct thread *thread) {
    pthread_join(thread->native, NULL);
    free(thread);
}

static struct timespec monotonic_time_of(int64_t deadline) {
    int left = clock_left(deadline);
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += left % 1000 * 1000000L;
    until.tv_sec += left / 1000 + until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    return until;
}

bool thread_join_by(struct thread *thread, int64_t deadline) {
    struct timespec until = monotonic_time_of(deadline);
    if (pthread_clockjoin_np(thread->native, NULL, CLOCK_MONOTONIC, &until) != 0)
        return false;
    free(thread);
    return true;
}

void thread_detach(struct thread *thread) {
    pthread_detach(thread->native);
    free(thread);
}

void mutex_lock(struct mutex *mutex) {
    pthread_mutex_lock(&mutex->native);
}

void mutex_unlock(struct mutex *mutex) {
    pthread_mutex_unlock(&mutex->native);
}

bool condition_wait(struct condition *condition, struct mutex *mutex, int64_t deadline) {
    if (deadline == NO_DEADLINE)
        return pthread_cond_wait(&condition->native, &mutex->native) == 0;
    struct timespec until = monotonic_time_of(deadline);
    return clock_left(deadline) > 0 &&
           pthread_cond_clockwait(&condition->native, &mutex->native, CLOCK_MONOTONIC, &until) == 0;
}

void condition_broadcast(struct condition *condition) {
    pthread_cond_broadcast(&condition->native);
}
