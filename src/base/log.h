// The log that CU_LOG turns on. Users attach it to reports, so it takes only tool names, codes,
// routes, counts and timings: never screen text, titles, typed text, paths or an error's message.
#pragma once

#include <stdbool.h>

#include "base/format.h"

enum log_level { LOG_LEVEL_OFF, LOG_LEVEL_WARN, LOG_LEVEL_INFO, LOG_LEVEL_DEBUG };

// The arguments are evaluated only if the line is written.
#define log_warn(...) LOG_AT(LOG_LEVEL_WARN, __VA_ARGS__)
#define log_info(...) LOG_AT(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_debug(...) LOG_AT(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define LOG_AT(level, ...) (log_is_on(level) ? log_write(level, __VA_ARGS__) : (void)0)

bool log_is_on(enum log_level level);
void log_write(enum log_level level, const char *format, ...) PRINTF_LIKE(2, 3);

// Reads "warn", "info" or "debug".
bool log_level_read(const char *word, enum log_level *level);

// Where a thread's lines go. It is a plain value, so a thread that works for another can be handed
// that one's. A zeroed sink is the process's own.
struct log_sink {
    enum log_level level;
    const char *home;
    // The number of the call that the lines are about, or 0.
    unsigned call;
};

// To deskhand.log in `home`, which is copied.
struct log_sink log_sink_make(enum log_level level, const char *home);
struct log_sink log_sink_of_thread(void);
void log_use_in_thread(struct log_sink sink);
// Call before any thread starts. The resident has none, since each of its clients has its own.
void log_use_in_process(struct log_sink sink);
