#include "base/win32/wide.h"

#include <string.h>
#include <windows.h>

#include "base/text.h"

wchar_t *wide_from_utf8(struct arena *arena, const char *text) {
    // No character takes more UTF-16 units than UTF-8 bytes.
    size_t capacity = strlen(text) + 1;
    wchar_t *wide = arena_alloc(arena, capacity * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)capacity);
    return wide;
}

char *wide_to_utf8(struct arena *arena, const wchar_t *text, int length) {
    size_t count = !text ? 0 : length < 0 ? wcslen(text) : (size_t)length;
    struct buffer utf8 = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t character = text[i];
        if (i + 1 < count && IS_SURROGATE_PAIR(text[i], text[i + 1]))
            character = 0x10000 + ((character & 0x3FF) << 10 | (text[++i] & 0x3FFu));
        else if (character == 0 || IS_HIGH_SURROGATE(character) || IS_LOW_SURROGATE(character))
            character = TEXT_REPLACEMENT;
        text_append(&utf8, character);
    }
    char *copy = arena_strndup(arena, buffer_text(&utf8), utf8.length);
    buffer_finish(&utf8);
    return copy;
}
