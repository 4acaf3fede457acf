// Conversion between UTF-8 and the UTF-16 of the Windows API.
#pragma once

#include <wchar.h>

#include "base/arena.h"

wchar_t *wide_from_utf8(struct arena *arena, const char *text);
// `length` is in UTF-16 units, or -1 for terminated text. NULL gives "". Lone surrogates and
// embedded NULs become U+FFFD, so that offsets in UTF-16 units stay true.
char *wide_to_utf8(struct arena *arena, const wchar_t *text, int length);
