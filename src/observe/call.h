// One tool call: who makes it, under which settings, and for how long.
#pragma once

#include "base/arena.h"
#include "base/process.h"
#include "control/queue.h"
#include "policy/settings.h"

enum { WINDOW_ID_SIZE = 8, OBSERVATION_ID_SIZE = 9, ANCESTOR_LIMIT = 64 };

// A connected process.
struct client {
    uint64_t id;
    // Nearest first. The host is among them.
    struct process_identity ancestors[ANCESTOR_LIMIT];
    size_t ancestor_count;
    const char **environment;
    // For the app tool set: its own latest snapshot, or "" if it has never observed.
    char snapshot[OBSERVATION_ID_SIZE];
};

struct call {
    struct arena arena;
    struct settings settings;
    struct client *client;
    struct owner *owner;
    struct ticket ticket;
    // The model cannot be shown images, so it cannot aim by them.
    bool blind;
    // The hash of a question to which the person has just said yes, or 0.
    uint64_t approved;
    // Set when the call cannot go on until the person has answered this.
    const char *question;
    // The app that it concerned, for the audit log.
    const char *app;
};
