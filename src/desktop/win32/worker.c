#include "desktop/win32/worker.h"

#include <objbase.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/thread.h"

enum { IDLE_LIMIT = 4, THREAD_LIMIT = 128 };

enum worker_state { WORKER_IDLE, WORKER_BUSY, WORKER_DONE, WORKER_ABANDONED };

struct worker {
    enum worker_state state;
    struct condition changed;
    void (*work)(void *job);
    void (*discard)(void *job);
    void *job;
    struct log_sink log;
    struct worker *next_idle;
};

static struct {
    struct mutex lock;
    struct worker *idle;
    int idle_count, thread_count;
} pool;

static void make_idle(struct worker *worker) {
    worker->state = WORKER_IDLE;
    worker->next_idle = pool.idle;
    pool.idle = worker;
    pool.idle_count++;
}

// A thread only ends while others are idle, so the apartment and its objects outlive it.
static void serve(void *context) {
    struct worker *worker = context;
    HRESULT com = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    mutex_lock(&pool.lock);
    for (;;) {
        while (worker->state == WORKER_IDLE || worker->state == WORKER_DONE)
            condition_wait(&worker->changed, &pool.lock, NO_DEADLINE);
        mutex_unlock(&pool.lock);
        log_use_in_thread(worker->log);
        worker->work(worker->job);
        mutex_lock(&pool.lock);
        if (worker->state == WORKER_BUSY) {
            worker->state = WORKER_DONE;
            condition_broadcast(&worker->changed);
            continue;
        }
        mutex_unlock(&pool.lock);
        worker->discard(worker->job);
        mutex_lock(&pool.lock);
        if (pool.idle_count >= IDLE_LIMIT)
            break;
        make_idle(worker);
    }
    pool.thread_count--;
    mutex_unlock(&pool.lock);
    free(worker);
    if (SUCCEEDED(com))
        CoUninitialize();
}

static struct worker *take_worker(void) {
    struct worker *worker = pool.idle;
    if (worker) {
        pool.idle = worker->next_idle;
        pool.idle_count--;
    } else if (pool.thread_count < THREAD_LIMIT) {
        worker = memory_alloc(sizeof *worker);
        pool.thread_count++;
        thread_detach(thread_start(serve, worker));
    }
    return worker;
}

bool worker_run(void (*work)(void *job), void (*discard)(void *job), void *job, int timeout_ms) {
    int64_t deadline = clock_now() + timeout_ms;
    mutex_lock(&pool.lock);
    struct worker *worker = take_worker();
    if (!worker) {
        mutex_unlock(&pool.lock);
        discard(job);
        return false;
    }
    worker->work = work;
    worker->discard = discard;
    worker->job = job;
    worker->log = log_sink_of_thread();
    worker->state = WORKER_BUSY;
    condition_broadcast(&worker->changed);
    while (worker->state == WORKER_BUSY && condition_wait(&worker->changed, &pool.lock, deadline))
        continue;
    bool finished = worker->state == WORKER_DONE;
    if (finished)
        make_idle(worker);
    else
        worker->state = WORKER_ABANDONED;
    mutex_unlock(&pool.lock);
    return finished;
}
