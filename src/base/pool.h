// Tasks that are taken up in order by a bounded number of threads.
#pragma once

#include "base/thread.h"

struct task {
    // Unless NULL, called just before `run`, strictly in the order of submission. Must not wait.
    void (*begin)(void *context);
    // May free the task.
    void (*run)(void *context);
    void *context;
    struct task *next;
};

// Ready once it has a limit. An idle pool has no thread. A busy one always has one, and shares an
// allowance for more with the other pools of the process.
struct pool {
    int thread_limit;
    int thread_count;
    struct task *first, *last;
};

// Never waits for another task.
void pool_submit(struct pool *pool, struct task *task);
// Returns when every task has run. The pool may then be discarded.
void pool_drain(struct pool *pool);
