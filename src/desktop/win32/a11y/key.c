#include "desktop/win32/a11y/key.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

const char *key_make(struct arena *arena, enum key_route route, HWND control, const char *detail) {
    return arena_printf(arena, "%c%llx:%s", route, (unsigned long long)(uintptr_t)control, detail);
}

enum key_route key_route(const char *key) {
    return (enum key_route)key[0];
}

HWND key_control(const char *key) {
    return (HWND)(uintptr_t)strtoull(key + 1, NULL, 16);
}

const char *key_detail(const char *key) {
    return strchr(key, ':') + 1;
}
