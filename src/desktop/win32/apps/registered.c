// Programs that the registry names.

#include <string.h>
#include <windows.h>

#include <shlwapi.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/win32/wide.h"
#include "desktop/win32/apps/catalog.h"
#include "desktop/win32/apps/executable.h"
#include "desktop/win32/apps/launch.h"

enum { VALUE_CAPACITY = 2048 };

typedef void key_visitor(void *context, HKEY parent, const wchar_t *name);

static void visit_keys(const wchar_t *path, key_visitor *visit, void *context) {
    const HKEY roots[] = {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        HKEY parent;
        if (RegOpenKeyExW(roots[i], path, 0, KEY_READ, &parent) != ERROR_SUCCESS)
            continue;
        wchar_t name[256];
        for (DWORD index = 0; RegEnumKeyW(parent, index, name, COUNT_OF(name)) == ERROR_SUCCESS;
             index++)
            visit(context, parent, name);
        RegCloseKey(parent);
    }
}

// With variables expanded; "" if there is none.
static const char *read_value(struct arena *arena, HKEY parent, const wchar_t *key,
                              const wchar_t *name) {
    wchar_t value[VALUE_CAPACITY];
    DWORD size = sizeof value;
    LSTATUS status = RegGetValueW(parent, key, name, RRF_RT_REG_SZ, NULL, value, &size);
    return status == ERROR_SUCCESS ? catalog_expand(arena, value) : "";
}

static void add_program(struct catalog *catalog, const char *path, const char *search_path) {
    struct arena *arena = &catalog->arena;
    struct app app;
    struct error ignored;
    if (!executable_describe(arena, path, &app, &ignored) || app.terminal ||
        catalog_has_app(catalog, app.app))
        return;
    app.name = arena_strndup(arena, app.name, strlen(app.name) - strlen(".exe"));
    app.launcher = launcher_for_program(arena, "", search_path, "");
    catalog_add(catalog, app, app.name);
}

static void add_app_path(void *context, HKEY parent, const wchar_t *name) {
    struct catalog *catalog = context;
    struct arena *arena = &catalog->arena;
    const char *path = executable_of_command(arena, read_value(arena, parent, name, NULL));
    // The extension may be left out.
    if (!text_ends_nocase(path, ".exe"))
        path = arena_printf(arena, "%s.exe", path);
    add_program(catalog, path, read_value(arena, parent, name, L"Path"));
}

void catalog_add_registered(struct catalog *catalog) {
    visit_keys(L"Software\\Microsoft\\Windows\\CurrentVersion\\App Paths", add_app_path, catalog);
    // The system's own editors may be registered nowhere else.
    static const wchar_t *const DOCUMENTS[] = {L"txtfile", L"rtffile"};
    for (size_t i = 0; i < COUNT_OF(DOCUMENTS); i++) {
        wchar_t path[VALUE_CAPACITY];
        DWORD length = COUNT_OF(path);
        if (AssocQueryStringW(ASSOCF_INIT_IGNOREUNKNOWN, ASSOCSTR_EXECUTABLE, DOCUMENTS[i], L"open",
                              path, &length) == S_OK)
            add_program(catalog, wide_to_utf8(&catalog->arena, path, -1), "");
    }
}

struct marking {
    struct arena *arena;
    struct app_list *list;
};

static void mark_browser(void *context, HKEY parent, const wchar_t *name) {
    const struct marking *marking = context;
    struct arena *arena = marking->arena;
    const char *key =
        arena_printf(arena, "%s\\shell\\open\\command", wide_to_utf8(arena, name, -1));
    const char *program =
        executable_of_command(arena, read_value(arena, parent, wide_from_utf8(arena, key), NULL));
    for (size_t i = 0; *program && i < marking->list->count; i++) {
        struct app *app = &marking->list->items[i];
        app->browser |= text_equal_nocase(app->program, program);
    }
}

void catalog_mark_browsers(struct arena *arena, struct app_list *list) {
    visit_keys(L"Software\\Clients\\StartMenuInternet", mark_browser,
               &(struct marking){arena, list});
}
