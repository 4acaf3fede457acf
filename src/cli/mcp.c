#include <stdlib.h>
#include <string.h>

#include "base/process.h"
#include "cli/commands.h"
#include "desktop/desktop.h"
#include "mcp/server.h"

static void leave(void) {
    _Exit(EXIT_DONE);
}

// Returns what the model has to know about it, or NULL on failure.
static const char *start_virtual(struct arena *arena, struct error *error) {
    if (!(desktop->capabilities & CAN_START_VIRTUAL)) {
        error_set(error, ERR_UNSUPPORTED, "a virtual desktop is only available on Linux");
        return NULL;
    }
    if (!desktop->session.start_virtual(error))
        return NULL;
    const char *home = process_home_folder(arena);
    cli_fail(EXIT_DONE,
             "virtual desktop DISPLAY=%s HOME=%s XDG_RUNTIME_DIR=%s DBUS_SESSION_BUS_ADDRESS=%s",
             process_variable(arena, "DISPLAY"), home, process_variable(arena, "XDG_RUNTIME_DIR"),
             process_variable(arena, "DBUS_SESSION_BUS_ADDRESS"));
    return arena_printf(
        arena,
        "This is a private desktop that starts empty. Its home folder, %s, is deleted "
        "when the server ends, so save anything that is to be kept elsewhere.",
        home);
}

int command_mcp(int count, char **arguments) {
    static const char TOOLS_OPTION[] = "--tools=";
    const char *tools = NULL, *preamble = NULL;
    bool virtual = false, config = true;
    for (int i = 0; i < count; i++) {
        if (strcmp(arguments[i], "--virtual") == 0)
            virtual = true;
        else if (strcmp(arguments[i], "--no-config") == 0)
            config = false;
        else if (strcmp(arguments[i], "--tools") == 0)
            tools = i + 1 < count ? arguments[++i] : "";
        else if (strncmp(arguments[i], TOOLS_OPTION, strlen(TOOLS_OPTION)) == 0)
            tools = arguments[i] + strlen(TOOLS_OPTION);
        else
            return cli_fail(EXIT_USAGE, "mcp has no option \"%s\"; see `deskhand mcp --help`",
                            arguments[i]);
    }
    if (tools && strcmp(tools, "window") != 0 && strcmp(tools, "app") != 0)
        return cli_fail(EXIT_USAGE, "--tools must be window or app");

    static struct setup setup;
    struct error error;
    if (!(config ? setup_load : setup_load_without_config)(&setup, &error))
        return cli_fail(EXIT_USAGE, "%s", error.message);
    if (tools)
        setup.settings.tools = strcmp(tools, "app") == 0 ? TOOLS_APP : TOOLS_WINDOW;
    if (virtual && !(preamble = start_virtual(&setup.arena, &error)))
        return cli_fail(EXIT_REJECTED, "%s", error.message);
    process_watch_parent(leave);
    server_run(&setup, preamble);
    return EXIT_DONE;
}
