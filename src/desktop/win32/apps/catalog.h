// Collecting installed apps from the places where Windows keeps them. Runs on a worker.
#pragma once

#include <wchar.h>

#include "desktop/apps.h"

struct catalog {
    struct arena arena;
    struct app_list list;
};

// Gives the app an id made from `words`, unless it is listed already.
void catalog_add(struct catalog *catalog, struct app app, const char *words);
bool catalog_has_app(const struct catalog *catalog, const char *app);
// Expands %VARIABLES% as the Start menu would. Ours are the host's, which may lack even %windir%.
const char *catalog_expand(struct arena *arena, const wchar_t *text);

// The sources, each in a file of its own.
void catalog_add_packages(struct catalog *catalog);
void catalog_add_shortcuts(struct catalog *catalog);
// Programs under App Paths and the text editors, unless listed already.
void catalog_add_registered(struct catalog *catalog);
// Marks the apps that are registered as web browsers.
void catalog_mark_browsers(struct arena *arena, struct app_list *list);
