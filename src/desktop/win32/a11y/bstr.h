// COM's strings.
#pragma once

#include <wtypes.h>

#include "base/arena.h"

// Converts and frees it. NULL gives "".
const char *bstr_take(struct arena *arena, BSTR text);
// Release with SysFreeString.
BSTR bstr_from_utf8(struct arena *arena, const char *text);
