#include "base/win32/proc.h"

#include "base/memory.h"
#include "base/win32/wide.h"

enum { PATH_CAPACITY = 4096 };

bool proc_find(HANDLE snapshot, uint32_t pid, PROCESSENTRY32W *entry) {
    entry->dwSize = sizeof *entry;
    for (BOOL more = Process32FirstW(snapshot, entry); more; more = Process32NextW(snapshot, entry))
        if (entry->th32ProcessID == pid)
            return true;
    return false;
}

static const char *listed_name(struct arena *arena, uint32_t pid) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE)
        return "";
    PROCESSENTRY32W entry;
    bool found = proc_find(snapshot, pid, &entry);
    CloseHandle(snapshot);
    return found ? wide_to_utf8(arena, entry.szExeFile, -1) : "";
}

const char *proc_program(struct arena *arena, uint32_t pid) {
    wchar_t path[PATH_CAPACITY];
    DWORD length = COUNT_OF(path);
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    bool known = process && QueryFullProcessImageNameW(process, 0, path, &length);
    if (process)
        CloseHandle(process);
    if (!known)
        return listed_name(arena, pid);
    // A program started as KEEPAS~1.EXE must still be recognised. A short name without a tilde is
    // rare enough to be missed, since looking would read folders at every listing of windows.
    if (wcschr(path, L'~'))
        GetLongPathNameW(path, path, COUNT_OF(path));
    return wide_to_utf8(arena, path, -1);
}
