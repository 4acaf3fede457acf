#include "link/setup.h"

#include "base/file.h"
#include "base/process.h"
#include "base/text.h"
#include "link/link.h"
#include "policy/config.h"

static const char *path_from(struct arena *arena, const char *variable) {
    const char *path = process_variable(arena, variable);
    return path ? text_repair(arena, file_absolute_path(arena, path)) : NULL;
}

bool setup_load(struct setup *setup, struct error *error) {
    struct arena *arena = &setup->arena;
    setup->home = text_repair(arena, config_home(arena));
    // The file only names the session. Its state stays in the resident's memory.
    setup->session = path_from(arena, "CU_SESSION_FILE");
    setup->session = setup->session ? setup->session : "default";
    setup->screenshot_file = path_from(arena, "CU_SCREENSHOT_FILE");
    link_init(setup->home);
    setup->values = config_load(setup->home, error);
    return setup->values && settings_read(arena, setup->values, &setup->settings, NULL, error);
}
