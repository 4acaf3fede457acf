#include "link/channel.h"

#include <assert.h>

#include "base/clock.h"
#include "base/log.h"
#include "link/dial.h"
#include "link/direct.h"

static struct {
    const char *home;
    // Only the writer's thread makes and ends these two.
    struct wire wire;
    struct thread *reader;

    // Held for the rest, and never while waiting for another process.
    struct mutex mutex;
    struct condition changed;
    bool has_writer, connected, broken;
    // Oldest first.
    struct channel_request *requests;
    json_t *notices;
    json_int_t last_id;
    uint64_t stops;
} channel;

void channel_init(const char *home) {
    channel.home = home;
}

static void unlock_and_tell(void) {
    condition_broadcast(&channel.changed);
    mutex_unlock(&channel.mutex);
}

static void deliver(json_t *answer, struct buffer *bytes) {
    json_int_t id = json_integer_value(json_object_get(answer, "id"));
    mutex_lock(&channel.mutex);
    struct channel_request *request = channel.requests;
    while (request && (request->id != id || request->state != REQUEST_SENT))
        request = request->next;
    if (request) {
        request->answer = answer;
        request->bytes = *bytes;
        *bytes = (struct buffer){0};
        request->state = REQUEST_ANSWERED;
    } else {
        json_decref(answer);
    }
    unlock_and_tell();
}

static void read_answers(void *unused) {
    (void)unused;
    struct buffer bytes = {0};
    for (json_t *answer; (answer = wire_receive(&channel.wire, &bytes)); buffer_finish(&bytes))
        deliver(answer, &bytes);
    buffer_finish(&bytes);
    stream_interrupt(channel.wire.stream);
    mutex_lock(&channel.mutex);
    channel.broken = true;
    unlock_and_tell();
}

// The writer's steps are called with the mutex, and let go of it to wait.

static void hang_up(void) {
    bool pressing = false;
    for (const struct channel_request *at = channel.requests; at; at = at->next)
        pressing |= at->state == REQUEST_SENT && at->presses;
    mutex_unlock(&channel.mutex);
    thread_join(channel.reader);
    wire_finish(&channel.wire);
    log_warn("the link to the resident ended%s", pressing ? " during an action" : "");
    if (pressing)
        direct_run(DIRECT_RELEASE, NULL, &(struct error){0});
    mutex_lock(&channel.mutex);
    for (struct channel_request *at = channel.requests; at; at = at->next)
        if (at->state == REQUEST_SENT)
            at->state = REQUEST_LOST;
    json_array_clear(channel.notices);
    channel.connected = channel.broken = false;
}

static void dial(bool start) {
    struct error error = {0};
    mutex_unlock(&channel.mutex);
    bool connected = dial_resident(&channel.wire, channel.home, start, &error);
    if (connected)
        channel.reader = thread_start(read_answers, NULL);
    mutex_lock(&channel.mutex);
    channel.connected = connected;
    // The others that waited would fare no better, each in its turn.
    for (struct channel_request *at = channel.requests; at && !connected; at = at->next) {
        if (at->state == REQUEST_UNSENT && (start || !at->starts_resident)) {
            at->state = REQUEST_REFUSED;
            at->error = error;
        }
    }
}

// If this fails the reader sees the connection end.
static void send_message(json_t *message) {
    mutex_unlock(&channel.mutex);
    wire_send(&channel.wire, message, NULL);
    mutex_lock(&channel.mutex);
}

static void send_notice(void) {
    json_t *notice = json_incref(json_array_get(channel.notices, 0));
    json_array_remove(channel.notices, 0);
    send_message(notice);
}

static void advance(struct channel_request *request) {
    bool stopped = request->is_call && request->stops != channel.stops;
    bool unwanted = stopped || request->cancelled;
    if (unwanted && !request->closes_question) {
        request->state = REQUEST_REFUSED;
        error_set(&request->error, stopped ? ERR_STOPPED : ERR_CANCELLED, "%s",
                  stopped ? "computer use has been stopped" : "the call was cancelled");
    } else if (!channel.connected) {
        dial(request->starts_resident);
    } else {
        json_t *message = request->message;
        request->message = NULL;
        request->state = REQUEST_SENT;
        json_object_set_new(message, "id", json_integer(request->id));
        if (unwanted)
            wire_withdraw(message);
        send_message(message);
    }
}

static void write_messages(void *unused) {
    (void)unused;
    mutex_lock(&channel.mutex);
    for (;;) {
        struct channel_request *unsent = channel.requests;
        while (unsent && unsent->state != REQUEST_UNSENT)
            unsent = unsent->next;
        if (channel.broken) {
            hang_up();
        } else if (json_array_size(channel.notices) > 0) {
            send_notice();
        } else if (unsent) {
            advance(unsent);
        } else {
            condition_wait(&channel.changed, &channel.mutex, NO_DEADLINE);
            continue;
        }
        condition_broadcast(&channel.changed);
    }
}

void channel_post(struct channel_request *request, json_t *message) {
    assert(request->state == REQUEST_UNSENT && !request->id);
    mutex_lock(&channel.mutex);
    if (!channel.has_writer) {
        channel.has_writer = true;
        channel.notices = json_array();
        thread_detach(thread_start(write_messages, NULL));
    }
    request->message = message;
    request->id = ++channel.last_id;
    struct channel_request **end = &channel.requests;
    while (*end)
        end = &(*end)->next;
    *end = request;
    unlock_and_tell();
}

static void add_notice(json_t *message) {
    if (channel.connected)
        json_array_append_new(channel.notices, message);
    else
        json_decref(message);
}

void channel_notify(json_t *message) {
    mutex_lock(&channel.mutex);
    add_notice(message);
    unlock_and_tell();
}

bool channel_wait(const struct channel_request *request, int64_t deadline) {
    mutex_lock(&channel.mutex);
    while (request->state < REQUEST_ANSWERED && clock_left(deadline))
        condition_wait(&channel.changed, &channel.mutex, deadline);
    bool over = request->state >= REQUEST_ANSWERED;
    mutex_unlock(&channel.mutex);
    return over;
}

static void cancel(struct channel_request *request) {
    if (request->state == REQUEST_SENT && request->is_call && !request->cancelled)
        add_notice(json_pack("{s:I}", "cancel", request->id));
    request->cancelled = true;
}

void channel_forget(struct channel_request *request) {
    mutex_lock(&channel.mutex);
    cancel(request);
    struct channel_request **at = &channel.requests;
    while (*at != request)
        at = &(*at)->next;
    *at = request->next;
    json_decref(request->message);
    unlock_and_tell();
}

void channel_cancel(struct channel_request *request) {
    mutex_lock(&channel.mutex);
    cancel(request);
    unlock_and_tell();
}

uint64_t channel_stop_count(void) {
    mutex_lock(&channel.mutex);
    uint64_t stops = channel.stops;
    mutex_unlock(&channel.mutex);
    return stops;
}

void channel_count_stop(void) {
    mutex_lock(&channel.mutex);
    channel.stops++;
    mutex_unlock(&channel.mutex);
}
