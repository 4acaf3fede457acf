#include "base/pool.h"

#include <assert.h>
#include <stddef.h>

enum { SHARED_THREAD_LIMIT = 64 };

static struct mutex mutex;
static struct condition changed;
static int all_threads;

static void work(void *context) {
    struct pool *pool = context;
    mutex_lock(&mutex);
    for (struct task *task; (task = pool->first);) {
        pool->first = task->next;
        if (task->begin)
            task->begin(task->context);
        mutex_unlock(&mutex);
        task->run(task->context);
        mutex_lock(&mutex);
    }
    pool->thread_count--;
    all_threads--;
    condition_broadcast(&changed);
    mutex_unlock(&mutex);
}

void pool_submit(struct pool *pool, struct task *task) {
    assert(pool->thread_limit > 0);
    mutex_lock(&mutex);
    task->next = NULL;
    *(pool->first ? &pool->last->next : &pool->first) = task;
    pool->last = task;
    bool grows = pool->thread_count == 0 ||
                 (pool->thread_count < pool->thread_limit && all_threads < SHARED_THREAD_LIMIT);
    pool->thread_count += grows;
    all_threads += grows;
    mutex_unlock(&mutex);
    if (grows)
        thread_detach(thread_start(work, pool));
}

void pool_drain(struct pool *pool) {
    mutex_lock(&mutex);
    while (pool->thread_count > 0)
        condition_wait(&changed, &mutex, NO_DEADLINE);
    mutex_unlock(&mutex);
}
