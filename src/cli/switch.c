// status, stop and resume. They read no settings and start no resident, so nothing else that is
// broken can get in their way.
#include <stdio.h>

#include "base/json.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/commands.h"
#include "desktop/desktop.h"
#include "desktop/stop.h"
#include "link/link.h"

static json_t *tell_resident(const char *command) {
    link_init("");
    return link_control(command, NULL, false, &(struct error){0});
}

static int print_state(json_t *resident) {
    bool stopped = stop_flag_is_set() || json_is_true(json_object_get(resident, "stopped"));
    bool active = json_is_true(json_object_get(resident, "active"));
    json_t *state = json_pack("{s:s,s:b,s:b,s:O?}", "status",
                              stopped  ? "stopped"
                              : active ? "active"
                                       : "idle",
                              "stopped", stopped, "active", active, "resident",
                              json_object_get(resident, "pid"));
    struct buffer line = {0};
    json_append(&line, state);
    buffer_puts(&line, "\n");
    cli_print(&line);
    json_decref(state);
    json_decref(resident);
    return EXIT_DONE;
}

int command_status(int count, char **arguments) {
    (void)count, (void)arguments;
    struct error error;
    if (!desktop_open(NULL, &error))
        return cli_fail(EXIT_REJECTED, "%s", error.message);
    return print_state(tell_resident("status"));
}

int command_stop(int count, char **arguments) {
    (void)count, (void)arguments;
    struct error error;
    // Either is enough: the resident reads the flag before each piece of input.
    bool flagged = desktop_open(NULL, &error) && stop_flag_write(true, &error);
    json_t *resident = tell_resident("stop");
    if (flagged)
        return print_state(resident);
    json_decref(resident);
    return resident ? cli_fail(EXIT_DONE, "stopped") : cli_fail(EXIT_REJECTED, "%s", error.message);
}

static bool person_agrees(void) {
    struct arena arena = {0};
    char line[16] = "";
    fputs("Let agents use this desktop again? [y/n] ", stderr);
    stream_read(stream_stdio(), line, sizeof line - 1);
    const char *answer = text_trim(&arena, line);
    bool agrees = text_equal_nocase(answer, "y") || text_equal_nocase(answer, "yes");
    arena_finish(&arena);
    return agrees;
}

int command_resume(int count, char **arguments) {
    (void)count, (void)arguments;
    struct error error;
    if (!process_has_terminal())
        return cli_fail(EXIT_REJECTED, "only a person can resume: run this in a terminal");
    if (!desktop_open(NULL, &error))
        return cli_fail(EXIT_REJECTED, "%s", error.message);
    if (!person_agrees())
        return cli_fail(EXIT_REJECTED, "not resumed");
    if (!stop_flag_write(false, &error))
        return cli_fail(EXIT_REJECTED, "%s", error.message);
    return print_state(tell_resident("resume"));
}
