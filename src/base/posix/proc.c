#include "base/posix/proc.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum { READ_LIMIT = 64 * 1024, FIELD_STATE = 3, FIELD_PARENT = 4, FIELD_STARTED = 22 };

static void read_entry(uint32_t pid, const char *entry, struct buffer *contents) {
    char path[48];
    snprintf(path, sizeof path, "/proc/%u/%s", pid, entry);
    file_read(path, READ_LIMIT, contents, &(struct error){0});
}

bool proc_status(uint32_t pid, struct proc_status *status) {
    struct buffer line = {0};
    read_entry(pid, "stat", &line);
    // The name, in brackets, may itself hold spaces and brackets.
    const char *at = strrchr(buffer_text(&line), ')');
    bool alive = false;
    *status = (struct proc_status){0};
    for (int field = FIELD_STATE; at && field <= FIELD_STARTED && (at = strchr(at, ' ')); field++) {
        at++;
        if (field == FIELD_STATE) {
            alive = *at != 'Z' && *at != 'X';
            status->asleep = *at == 'S';
        } else if (field == FIELD_PARENT) {
            status->parent = (uint32_t)strtoul(at, NULL, 10);
        } else if (field == FIELD_STARTED) {
            status->started = strtoull(at, NULL, 10);
        }
    }
    buffer_finish(&line);
    return alive;
}

bool proc_is_idle(uint32_t pid) {
    char path[48];
    snprintf(path, sizeof path, "/proc/%u/task", pid);
    DIR *threads = opendir(path);
    if (!threads)
        return false;
    bool idle = true;
    struct proc_status status;
    for (const struct dirent *entry; idle && (entry = readdir(threads));)
        idle = !proc_status((uint32_t)strtoul(entry->d_name, NULL, 10), &status) || status.asleep;
    closedir(threads);
    return idle;
}

const char *proc_program(struct arena *arena, uint32_t pid) {
    static const char REPLACED[] = " (deleted)";
    char link[48], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/%u/exe", pid);
    ssize_t length = readlink(link, path, sizeof path - 1);
    if (length > 0 && text_ends_nocase(path, REPLACED))
        path[(size_t)length - strlen(REPLACED)] = '\0';
    return arena_strdup(arena, path);
}

const char **proc_arguments(struct arena *arena, uint32_t pid) {
    struct buffer line = {0};
    read_entry(pid, "cmdline", &line);
    const char **arguments = arena_grow(arena, NULL, 0, sizeof *arguments);
    size_t count = 0;
    for (size_t at = 0; at < line.length; at += strlen(line.data + at) + 1) {
        arguments[count++] = text_repair(arena, line.data + at);
        arguments = arena_grow(arena, arguments, count, sizeof *arguments);
    }
    buffer_finish(&line);
    return arguments;
}
