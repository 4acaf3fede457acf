#include "policy/audit.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/line_file.h"
#include "base/process.h"
#include "base/thread.h"

enum { FILE_LIMIT = 4 * 1024 * 1024, SALT_SIZE = 16 };

// Salted before and after, and cut to half, so that a known pair does not give the salt away.
static const char *hash_app(struct arena *arena, const char *folder, const char *app) {
    static struct mutex mutex;
    const char *path = arena_printf(arena, "%s/salt", folder);
    struct buffer stored = {0};
    uint64_t salt[SALT_SIZE / sizeof(uint64_t)];
    mutex_lock(&mutex);
    if (file_read(path, SALT_SIZE, &stored, &(struct error){0}) && stored.length == SALT_SIZE) {
        memcpy(salt, stored.data, SALT_SIZE);
    } else {
        process_random(salt, SALT_SIZE);
        file_make_folder(folder, &(struct error){0});
        file_write(path, salt, SALT_SIZE, &(struct error){0});
    }
    mutex_unlock(&mutex);
    buffer_finish(&stored);
    uint64_t hash = hash_number(hash_number(hash_text(salt[0], app), salt[1]), salt[0]);
    return arena_printf(arena, "%08x", (unsigned)(hash >> 32));
}

static const char *format_line(struct arena *arena, const char *folder,
                               const struct audit_entry *entry) {
    struct calendar_time now = clock_calendar();
    const char *stamp = arena_printf(arena, "%sZ", now.to_the_second);
    json_t *line = json_pack(
        "{s:s,s:s,s:s*,s:I,s:I,s:I,s:s,s:s*,s:I,s:s*}", "time", stamp, "method", entry->method,
        "app", entry->app ? hash_app(arena, folder, entry->app) : NULL, "request_bytes",
        (json_int_t)entry->request_bytes, "text_bytes", (json_int_t)entry->text_bytes,
        "image_bytes", (json_int_t)entry->image_bytes, "outcome", entry->outcome, "code",
        entry->code, "duration_ms", (json_int_t)entry->duration, "via", entry->via);
    char *text = json_dumps(line, JSON_COMPACT);
    const char *copy = arena_strdup(arena, text);
    free(text);
    json_decref(line);
    return copy;
}

bool audit_write(const char *home, const struct audit_entry *entry, struct error *error) {
    struct arena arena = {0};
    const char *folder = arena_printf(&arena, "%s/audit", home);
    bool written = line_file_append(folder, "computer-use.jsonl", FILE_LIMIT,
                                    format_line(&arena, folder, entry), error);
    arena_finish(&arena);
    return written;
}
