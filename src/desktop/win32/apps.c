#include "desktop/win32/seam.h"

#include <objbase.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "desktop/win32/apps/catalog.h"
#include "desktop/win32/apps/executable.h"
#include "desktop/win32/worker.h"

enum { SCAN_TIMEOUT_MS = 20000 };
// A catalogue is kept for this many times as long as it took to make: a minute for a second.
enum { KEEP_FACTOR = 60, KEEP_LIMIT_MS = 120000 };

static struct catalog *cached;
static int64_t cached_until;

static void fill(void *context) {
    struct catalog *catalog = context;
    HRESULT com = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    catalog_add_packages(catalog);
    catalog_add_shortcuts(catalog);
    catalog_add_registered(catalog);
    catalog_mark_browsers(&catalog->arena, &catalog->list);
    if (SUCCEEDED(com))
        CoUninitialize();
}

// The shell's objects need a single-threaded apartment, which a worker is not in.
static void scan(void *catalog) {
    thread_join(thread_start(fill, catalog));
}

static void discard(void *context) {
    struct catalog *catalog = context;
    if (catalog)
        arena_finish(&catalog->arena);
    free(catalog);
}

static bool refresh(struct error *error) {
    int64_t start = clock_now();
    if (cached && start < cached_until)
        return true;
    struct catalog *catalog = memory_alloc(sizeof *catalog);
    if (!worker_run(scan, discard, catalog, SCAN_TIMEOUT_MS))
        return FAIL(error, ERR_FAILED, "Windows did not list its applications in time");
    discard(cached);
    cached = catalog;
    int64_t now = clock_now();
    cached_until = now + MIN_OF((now - start) * KEEP_FACTOR, KEEP_LIMIT_MS);
    return true;
}

bool win32_apps_list(struct arena *arena, const char *const *environment, struct app_list *list,
                     struct error *error) {
    (void)environment;
    *list = (struct app_list){0};
    if (!refresh(error))
        return false;
    for (size_t i = 0; i < cached->list.count; i++) {
        struct app app = cached->list.items[i];
        const char **texts[] = {&app.id, &app.name, &app.program, &app.app, &app.launcher};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            *texts[j] = arena_strdup(arena, *texts[j]);
        list->items = arena_grow(arena, list->items, list->count, sizeof app);
        list->items[list->count++] = app;
    }
    return true;
}

bool win32_apps_is_path(const char *text) {
    return strpbrk(text, "\\/:") != NULL;
}

bool win32_apps_describe_path(struct arena *arena, const char *const *environment, const char *path,
                              struct app *app, struct error *error) {
    (void)environment;
    if (!executable_describe(arena, path, app, error))
        return false;
    catalog_mark_browsers(arena, &(struct app_list){app, 1});
    return !app->terminal ||
           FAIL(error, ERR_APP_DENIED, "%s is a console program, not a desktop application", path);
}
