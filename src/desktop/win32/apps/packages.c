// Store apps, which the shell's Applications folder lists as "Publisher.Name_hash!Entry".

#include <string.h>
#include <windows.h>

#include <appmodel.h>
#include <shlobj.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/win32/wide.h"
#include "desktop/win32/apps/catalog.h"
#include "desktop/win32/apps/executable.h"

enum { MANIFEST_LIMIT = 4 * 1024 * 1024, VERSION_LIMIT = 32, FULL_NAME_CAPACITY = 128 };

// The value of an attribute in the text of one XML tag, or "".
static const char *attribute(struct arena *arena, const char *tag, const char *name) {
    size_t length = strlen(name);
    for (const char *at = tag + 1; (at = strstr(at, name)); at += length) {
        const char *value = at + length;
        if ((unsigned char)at[-1] <= ' ' && value[0] == '=' &&
            (value[1] == '"' || value[1] == '\''))
            return arena_strndup(arena, value + 2, strcspn(value + 2, (char[]){value[1], '\0'}));
    }
    return "";
}

static const char *find_executable(struct arena *arena, const char *folder, const char *entry) {
    static const char OPENING[] = "<Application";
    struct buffer manifest = {0};
    struct error ignored;
    const char *executable = "";
    file_read(arena_printf(arena, "%s\\AppxManifest.xml", folder), MANIFEST_LIMIT, &manifest,
              &ignored);
    for (const char *at = buffer_text(&manifest); !*executable && (at = strstr(at, OPENING));) {
        const char *tag = arena_strndup(arena, at, strcspn(at, ">"));
        at += strlen(OPENING);
        if ((unsigned char)*at <= ' ' && strcmp(attribute(arena, tag, "Id"), entry) == 0)
            executable = text_repair(arena, attribute(arena, tag, "Executable"));
    }
    buffer_finish(&manifest);
    return executable;
}

// Policy has to know the program before it runs, and only the package's manifest names it.
static const char *find_program(struct arena *arena, const char *family, const char *entry) {
    wchar_t *packages[VERSION_LIMIT], names[VERSION_LIMIT * FULL_NAME_CAPACITY];
    UINT32 count = COUNT_OF(packages), length = COUNT_OF(names);
    if (GetPackagesByPackageFamily(wide_from_utf8(arena, family), &count, packages, &length,
                                   names) != ERROR_SUCCESS)
        return "";
    for (UINT32 i = 0; i < count; i++) {
        wchar_t path[2 * MAX_PATH];
        length = COUNT_OF(path);
        if (GetPackagePathByFullName(packages[i], &length, path) != ERROR_SUCCESS)
            continue;
        const char *folder = wide_to_utf8(arena, path, -1);
        const char *executable = find_executable(arena, folder, entry);
        if (*executable)
            return arena_printf(arena, "%s\\%s", folder, executable);
    }
    return "";
}

// "Microsoft.WindowsCalculator_8wekyb3d8bbwe" and "App" make "Calculator".
static const char *id_words(struct arena *arena, const char *family, const char *entry) {
    const char *name = arena_strndup(arena, family, strcspn(family, "_"));
    if (strchr(name, '.'))
        name = strchr(name, '.') + 1;
    if (text_starts_nocase(name, "Windows") && name[strlen("Windows")])
        name += strlen("Windows");
    bool is_main = text_equal_nocase(entry, "App") || text_contains_nocase(entry, name) ||
                   text_contains_nocase(name, entry);
    return is_main ? name : arena_printf(arena, "%s %s", name, entry);
}

static const char *item_name(struct arena *arena, IShellItem *item, SIGDN form) {
    wchar_t *name = NULL;
    IShellItem_GetDisplayName(item, form, &name);
    const char *copy = wide_to_utf8(arena, name, -1);
    CoTaskMemFree(name);
    return copy;
}

static void add_package(struct catalog *catalog, IShellItem *item) {
    struct arena *arena = &catalog->arena;
    const char *model_id = item_name(arena, item, SIGDN_PARENTRELATIVEPARSING);
    const char *mark = strchr(model_id, '!');
    // The folder holds the Start menu's shortcuts too.
    if (!mark || strpbrk(model_id, "\\/\n"))
        return;
    const char *family = arena_strndup(arena, model_id, (size_t)(mark - model_id));
    const char *program = find_program(arena, family, mark + 1);
    struct app app = {.program = program, .app = text_base_name(program)};
    struct error ignored;
    executable_describe(arena, program, &app, &ignored);
    app.name = item_name(arena, item, SIGDN_NORMALDISPLAY);
    app.launcher = model_id;
    app.terminal |= text_starts_nocase(family, "Microsoft.WindowsTerminal");
    catalog_add(catalog, app, id_words(arena, family, mark + 1));
}

void catalog_add_packages(struct catalog *catalog) {
    IShellItem *folder, *item;
    IEnumShellItems *items;
    // SHGetKnownFolderItem is not for virtual folders.
    if (FAILED(SHCreateItemInKnownFolder(&FOLDERID_AppsFolder, KF_FLAG_DONT_VERIFY, NULL,
                                         &IID_IShellItem, (void **)&folder)))
        return;
    if (SUCCEEDED(IShellItem_BindToHandler(folder, NULL, &BHID_EnumItems, &IID_IEnumShellItems,
                                           (void **)&items))) {
        while (IEnumShellItems_Next(items, 1, &item, NULL) == S_OK) {
            add_package(catalog, item);
            IShellItem_Release(item);
        }
        IEnumShellItems_Release(items);
    }
    IShellItem_Release(folder);
}
