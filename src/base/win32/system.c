#include "base/win32/system.h"

#include <stdarg.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/win32/wide.h"

void system_error_set(struct error *error, enum error_code code, DWORD cause, const char *format,
                      ...) {
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);

    wchar_t words[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, cause, 0, words, COUNT_OF(words), NULL);
    while (length > 0 && (words[length - 1] <= L' ' || words[length - 1] == L'.'))
        length--;
    struct arena arena = {0};
    buffer_printf(&message, ": %s", length ? wide_to_utf8(&arena, words, (int)length) : "failed");
    buffer_printf(&message, cause > 0xFFFF ? " (0x%08lX)" : " (error %lu)", cause);
    error_set(error, code, "%s", buffer_text(&message));
    arena_finish(&arena);
    buffer_finish(&message);
}

system_function system_find_function(const wchar_t *library, const char *name) {
    HMODULE module = LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return module ? (system_function)GetProcAddress(module, name) : NULL;
}
