#include "desktop/win32/apps/catalog.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/win32/system.h"
#include "base/win32/wide.h"

enum { EXPANDED_CAPACITY = 8192 };

// Lower case with dashes between words. Other scripts stay as they are.
static const char *make_id(struct arena *arena, const char *words) {
    char *id = arena_alloc(arena, strlen(words) + 1), *out = id;
    for (const char *at = words; *at; at++) {
        char c = *at >= 'A' && *at <= 'Z' ? (char)(*at - 'A' + 'a') : *at;
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '+' || (c & 0x80))
            *out++ = c;
        else if (out > id && out[-1] != '-')
            *out++ = '-';
    }
    if (out > id && out[-1] == '-')
        out[-1] = '\0';
    return *id ? id : "app";
}

void catalog_add(struct catalog *catalog, struct app app, const char *words) {
    struct app_list *list = &catalog->list;
    app.id = make_id(&catalog->arena, words);
    bool taken = false;
    for (size_t i = 0; i < list->count; i++) {
        const struct app *other = &list->items[i];
        if (text_equal_nocase(other->program, app.program) &&
            strcmp(other->launcher, app.launcher) == 0)
            return;
        taken |= strcmp(other->id, app.id) == 0;
    }
    if (taken)
        app.id = arena_printf(&catalog->arena, "%s-%04x", app.id,
                              (unsigned)(hash_text(hash_text(0, app.program), app.launcher) >> 48));
    list->items = arena_grow(&catalog->arena, list->items, list->count, sizeof app);
    list->items[list->count++] = app;
}

bool catalog_has_app(const struct catalog *catalog, const char *app) {
    for (size_t i = 0; i < catalog->list.count; i++)
        if (text_equal_nocase(catalog->list.items[i].app, app))
            return true;
    return false;
}

const char *catalog_expand(struct arena *arena, const wchar_t *text) {
    typedef BOOL(WINAPI * expand_function)(HANDLE, const wchar_t *, wchar_t *, DWORD);
    expand_function expand =
        (expand_function)system_find_function(L"userenv.dll", "ExpandEnvironmentStringsForUserW");
    wchar_t expanded[EXPANDED_CAPACITY];
    HANDLE token;
    if (expand && wcschr(text, L'%') &&
        OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY | TOKEN_DUPLICATE | TOKEN_IMPERSONATE,
                         &token)) {
        if (expand(token, text, expanded, COUNT_OF(expanded)))
            text = expanded;
        CloseHandle(token);
    }
    return wide_to_utf8(arena, text, -1);
}
