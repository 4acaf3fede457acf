#include "base/log.h"

#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/line_file.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "base/thread.h"

enum { FILE_LIMIT = 2 * 1024 * 1024 };

static const char *const LEVEL_WORDS[] = {
    [LOG_LEVEL_WARN] = "warn", [LOG_LEVEL_INFO] = "info", [LOG_LEVEL_DEBUG] = "debug"};

static struct log_sink process_sink;
static _Thread_local struct log_sink thread_sink;

bool log_level_read(const char *word, enum log_level *level) {
    for (size_t i = LOG_LEVEL_WARN; i < COUNT_OF(LEVEL_WORDS); i++) {
        if (text_equal_nocase(word, LEVEL_WORDS[i])) {
            *level = (enum log_level)i;
            return true;
        }
    }
    return false;
}

// One copy of each is kept for good, because a worker that was given up on outlives its client.
static const char *keep_home(const char *home) {
    static struct mutex mutex;
    static struct arena arena;
    static const char **homes;
    static size_t count;
    mutex_lock(&mutex);
    size_t i = 0;
    while (i < count && strcmp(homes[i], home) != 0)
        i++;
    if (i == count) {
        homes = (const char **)arena_grow(&arena, (void *)homes, count, sizeof *homes);
        homes[count++] = arena_strdup(&arena, home);
    }
    const char *kept = homes[i];
    mutex_unlock(&mutex);
    return kept;
}

struct log_sink log_sink_make(enum log_level level, const char *home) {
    return (struct log_sink){level, level == LOG_LEVEL_OFF ? NULL : keep_home(home)};
}

struct log_sink log_sink_of_thread(void) {
    return thread_sink.home ? thread_sink : process_sink;
}

void log_use_in_thread(struct log_sink sink) {
    thread_sink = sink;
}

void log_use_in_process(struct log_sink sink) {
    process_sink = sink;
}

bool log_is_on(enum log_level level) {
    return level <= log_sink_of_thread().level;
}

void log_write(enum log_level level, const char *format, ...) {
    struct log_sink sink = log_sink_of_thread();
    struct calendar_time now = clock_calendar();
    struct buffer line = {0};
    buffer_printf(&line, "%s.%03dZ %-5s %u", now.to_the_second, now.millisecond, LEVEL_WORDS[level],
                  (unsigned)process_id());
    if (sink.call)
        buffer_printf(&line, " #%u", sink.call);
    buffer_puts(&line, " ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    line_file_append(sink.home, "deskhand.log", FILE_LIMIT, line.data, &(struct error){0});
    buffer_finish(&line);
}
