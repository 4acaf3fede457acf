#include "desktop/win32/a11y/bstr.h"

#include <oleauto.h>

#include "base/win32/wide.h"

const char *bstr_take(struct arena *arena, BSTR text) {
    const char *converted = wide_to_utf8(arena, text, (int)SysStringLen(text));
    SysFreeString(text);
    return converted;
}

BSTR bstr_from_utf8(struct arena *arena, const char *text) {
    return SysAllocString(wide_from_utf8(arena, text));
}
