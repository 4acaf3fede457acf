#include "link/direct.h"

#include <stdatomic.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/thread.h"
#include "desktop/desktop.h"

enum { ANSWER_MS = 5000 };

// There is only ever one, which may outlast the caller who gave up on it.
static struct {
    struct thread *thread;
    enum direct_request request;
    atomic_bool given_up;
    bool done, stopped;
    struct error error;
} attempt;

static bool carry_out(struct arena *arena, struct error *error) {
    if (!desktop->session.name(arena, error) || !desktop->session.open(NULL, error))
        return false;
    if (attempt.request == DIRECT_RELEASE)
        desktop->input.release_all();
    if (attempt.request == DIRECT_STOP)
        return desktop->stop.flag_write(true, error);
    // A late stop or release is still wanted, but not a resumption that was said to have failed.
    if (attempt.request == DIRECT_RESUME && !attempt.given_up)
        return desktop->stop.flag_write(false, error);
    return true;
}

static void run(void *unused) {
    (void)unused;
    struct arena arena = {0};
    attempt.done = carry_out(&arena, &attempt.error);
    attempt.stopped = attempt.done && desktop->stop.flag_is_set();
    arena_finish(&arena);
}

static bool has_ended_by(int64_t deadline) {
    if (attempt.thread && thread_join_by(attempt.thread, deadline))
        attempt.thread = NULL;
    attempt.given_up = attempt.thread != NULL;
    return !attempt.thread;
}

static enum direct_result run_by(enum direct_request request, int64_t deadline) {
    if (!has_ended_by(deadline))
        return DIRECT_UNANSWERED;
    attempt.request = request;
    attempt.thread = thread_start(run, NULL);
    if (!has_ended_by(clock_now() + ANSWER_MS))
        return DIRECT_UNANSWERED;
    return attempt.done ? DIRECT_DONE : DIRECT_FAILED;
}

enum direct_result direct_run(enum direct_request request, bool *stopped, struct error *error) {
    static struct mutex mutex;
    // Those who wait behind an attempt that is stuck serve their time together.
    int64_t deadline = clock_now() + ANSWER_MS;
    mutex_lock(&mutex);
    enum direct_result result = run_by(request, deadline);
    if (result == DIRECT_FAILED)
        *error = attempt.error;
    if (result == DIRECT_DONE && stopped)
        *stopped = attempt.stopped;
    mutex_unlock(&mutex);
    if (result == DIRECT_UNANSWERED) {
        log_warn("the desktop does not answer");
        error_set(error, ERR_DESKTOP_UNAVAILABLE, "the desktop has not answered for %d s",
                  ANSWER_MS / 1000);
    }
    return result;
}
