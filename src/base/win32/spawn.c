#include "base/win32/spawn.h"

#include "base/win32/system.h"
#include "base/win32/wide.h"

static DWORD create(const struct spawn *spawn, DWORD flags, PROCESS_INFORMATION *process) {
    struct arena arena = {0};
    const char *command = arena_printf(&arena, "\"%s\"%s%s", spawn->program,
                                       *spawn->arguments ? " " : "", spawn->arguments);
    // The standard handles are given, as none.
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK};
    flags |= DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | CREATE_DEFAULT_ERROR_MODE;
    BOOL created = CreateProcessW(
        wide_from_utf8(&arena, spawn->program), wide_from_utf8(&arena, command), NULL, NULL, FALSE,
        flags, spawn->environment, wide_from_utf8(&arena, spawn->folder), &startup, process);
    DWORD cause = created ? ERROR_SUCCESS : GetLastError();
    arena_finish(&arena);
    return cause;
}

bool spawn_and_forget(const struct spawn *spawn, uint32_t *pid, struct error *error) {
    PROCESS_INFORMATION process;
    DWORD cause = create(spawn, CREATE_BREAKAWAY_FROM_JOB, &process);
    if (cause == ERROR_ACCESS_DENIED)
        cause = create(spawn, 0, &process);
    if (cause != ERROR_SUCCESS)
        return FAIL_SYSTEM(error, cause == ERROR_ELEVATION_REQUIRED ? ERR_ELEVATED : ERR_FAILED,
                           cause, "cannot start %s", spawn->program);
    *pid = process.dwProcessId;
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return true;
}
