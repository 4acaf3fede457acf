// A client's link to the resident process. It is made on first use and again after a loss, and
// any number of calls may be out on it. May be used from any thread.
#pragma once

#include "link/wire.h"

struct exchange {
    struct exchange *next;
    json_int_t id;
    const struct order *order;
    int64_t started;
    bool done, lost;
    json_t *answer;
    struct reply reply;
    struct question question;
};

// `home` is where the audit log goes.
void link_init(const char *home);

// Sends the order, which must last until link_await returns. Calls take effect in this order.
void link_send(struct exchange *exchange, const struct order *order);
// Always leaves a reply, which says so if the resident could not be reached or was lost.
void link_await(struct exchange *exchange);
void link_cancel(const struct exchange *exchange);
void exchange_finish(struct exchange *exchange);

// Sends "status", "stop", "resume" or "end_turn", and returns the answer as a new reference.
// Without `start`, there being no resident is NULL with ERR_NONE.
json_t *link_control(const char *command, const char *agent, bool start, struct error *error);

enum switch_command { SWITCH_STATUS, SWITCH_STOP, SWITCH_RESUME };

struct switch_state {
    bool stopped, active;
    // Its process id, or 0 if there is none.
    json_int_t resident;
};

// Reads or throws the stop switch. Starts no resident: without one nothing is active, and the
// desktop's flag is the whole state.
bool link_switch(enum switch_command command, struct switch_state *state, struct error *error);
