// The connection to the resident process, made on first use and again after a loss. A thread of its
// own dials and writes, so nothing here waits but channel_wait. May be used from any thread.
#pragma once

#include "link/wire.h"

enum request_state {
    REQUEST_UNSENT,
    REQUEST_SENT,
    REQUEST_ANSWERED,
    // It was never sent, and `error` says why: ERR_NONE if there is no resident.
    REQUEST_REFUSED,
    // The connection ended after it was sent.
    REQUEST_LOST,
};

// A message that the resident is to answer.
struct channel_request {
    bool starts_resident;
    // It can be cancelled, and a stop refuses it if it is still unsent.
    bool is_call;
    // Keys and buttons are released if it is lost.
    bool presses;
    // It answers a question, and so is sent even when cancelled, but as a no.
    bool closes_question;
    uint64_t stops;

    // These may be read after channel_forget.
    enum request_state state;
    json_t *answer;
    struct buffer bytes;
    struct error error;

    struct channel_request *next;
    json_t *message;
    json_int_t id;
    bool cancelled;
};

// `home` is where the resident is to write this client's logs.
void channel_init(const char *home);

// Takes the reference to `message`, which must share no value with another. Requests are sent in
// this order. Follow with channel_forget.
void channel_post(struct channel_request *request, json_t *message);
// The same for a message that has no answer. It is dropped if there is no connection.
void channel_notify(json_t *message);
// False if it is still unsent or unanswered at the deadline.
bool channel_wait(const struct channel_request *request, int64_t deadline);
// Cancels it if it is not over.
void channel_forget(struct channel_request *request);

// May come before channel_post, too.
void channel_cancel(struct channel_request *request);
// A call whose `stops` is not the count at the time of sending is refused.
uint64_t channel_stop_count(void);
void channel_count_stop(void);
