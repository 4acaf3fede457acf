// What a client takes from its surroundings before it makes any call.
#pragma once

#include "policy/settings.h"

struct setup {
    struct arena arena;
    const char *home;
    // As they travel to the resident, and as they read.
    json_t *values;
    struct settings settings;
    const char *session;
    // NULL, or where every image is to be saved.
    const char *screenshot_file;
};

// Also readies the link. Lasts as long as the process.
bool setup_load(struct setup *setup, struct error *error);
