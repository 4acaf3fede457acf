// Helpers for calling the Windows API.
#pragma once

#include <windows.h>

#include "base/error.h"

// Sets `error` to the message, a colon and the system's words for `cause`, which is a value of
// GetLastError or an HRESULT.
void system_error_set(struct error *error, enum error_code code, DWORD cause, const char *format,
                      ...) PRINTF_LIKE(4, 5);

#define FAIL_SYSTEM(...) (system_error_set(__VA_ARGS__), false)

typedef void (*system_function)(void);

// A function of a DLL in System32 that few runs need, so that the others do not pay for loading
// it. NULL if there is none. The DLL stays loaded.
system_function system_find_function(const wchar_t *library, const char *name);
