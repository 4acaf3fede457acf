#include "control/queue.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "control/switch_flag.h"

static struct mutex mutex;
static struct condition changed;
static struct ticket *head;

void ticket_init(struct ticket *ticket, int64_t deadline) {
    *ticket = (struct ticket){.deadline = deadline, .stops = switch_stop_count()};
}

void queue_wake_all(void) {
    mutex_lock(&mutex);
    condition_broadcast(&changed);
    mutex_unlock(&mutex);
}

void ticket_cancel(struct ticket *ticket) {
    ticket->cancelled = true;
    queue_wake_all();
}

static bool is_interrupted(struct ticket *ticket) {
    return ticket->cancelled || ticket->stops != switch_stop_count() ||
           !clock_left(ticket->deadline);
}

bool ticket_check(struct ticket *ticket, struct error *error) {
    if (switch_is_stopped() || ticket->stops != switch_stop_count())
        return FAIL(error, ERR_STOPPED, "computer use has been stopped");
    if (ticket->cancelled)
        return FAIL(error, ERR_CANCELLED, "the call was cancelled");
    return clock_left(ticket->deadline) || FAIL(error, ERR_TIMEOUT, "the call took too long");
}

bool ticket_sleep(struct ticket *ticket, int milliseconds, struct error *error) {
    int64_t until = MIN_OF(clock_now() + milliseconds, ticket->deadline);
    mutex_lock(&mutex);
    while (!is_interrupted(ticket) && condition_wait(&changed, &mutex, until))
        continue;
    mutex_unlock(&mutex);
    return ticket_check(ticket, error);
}

void queue_join(struct ticket *ticket) {
    mutex_lock(&mutex);
    struct ticket **end = &head;
    while (*end)
        end = &(*end)->next;
    *end = ticket;
    ticket->next = NULL;
    ticket->in_line = true;
    mutex_unlock(&mutex);
}

bool queue_wait(struct ticket *ticket, struct error *error) {
    if (!ticket->in_line)
        queue_join(ticket);
    mutex_lock(&mutex);
    while (head != ticket && !is_interrupted(ticket))
        condition_wait(&changed, &mutex, ticket->deadline);
    mutex_unlock(&mutex);
    if (ticket_check(ticket, error))
        return true;
    queue_leave(ticket);
    return false;
}

bool queue_rest(struct ticket *ticket, int milliseconds, struct error *error) {
    queue_leave(ticket);
    return ticket_sleep(ticket, milliseconds, error) && queue_wait(ticket, error);
}

void queue_hold(struct ticket *ticket) {
    if (!ticket->in_line)
        queue_join(ticket);
    mutex_lock(&mutex);
    while (head != ticket)
        condition_wait(&changed, &mutex, NO_DEADLINE);
    mutex_unlock(&mutex);
}

bool queue_is_held_by(const struct ticket *ticket) {
    mutex_lock(&mutex);
    bool held = head == ticket;
    mutex_unlock(&mutex);
    return held;
}

void queue_leave(struct ticket *ticket) {
    mutex_lock(&mutex);
    for (struct ticket **at = &head; *at; at = &(*at)->next) {
        if (*at == ticket) {
            *at = ticket->next;
            break;
        }
    }
    ticket->in_line = false;
    condition_broadcast(&changed);
    mutex_unlock(&mutex);
}
