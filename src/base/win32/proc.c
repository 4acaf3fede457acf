#include "base/win32/proc.h"

#include <windows.h>

#include <tlhelp32.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/win32/wide.h"

enum { PATH_CAPACITY = 4096 };

static bool find_entry(HANDLE snapshot, uint32_t pid, PROCESSENTRY32W *entry) {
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
    bool found = find_entry(snapshot, pid, &entry);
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

uint64_t process_start_time(uint32_t pid) {
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    if (!process)
        return 0;
    // An ended process can be opened for as long as anyone holds a handle to it.
    DWORD status;
    FILETIME created, ended, kernel, user;
    bool living = GetExitCodeProcess(process, &status) && status == STILL_ACTIVE &&
                  GetProcessTimes(process, &created, &ended, &kernel, &user);
    CloseHandle(process);
    return living ? (uint64_t)created.dwHighDateTime << 32 | created.dwLowDateTime : 0;
}

size_t process_ancestors(uint32_t pid, struct process_identity *ancestors, size_t capacity) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE)
        return 0;
    size_t count = 0;
    struct process_identity child = {pid, process_start_time(pid)};
    PROCESSENTRY32W entry;
    while (count < capacity && find_entry(snapshot, child.pid, &entry)) {
        struct process_identity parent = {entry.th32ParentProcessID,
                                          process_start_time(entry.th32ParentProcessID)};
        // A parent's id stays on record after it has ended, and may now be a younger process's.
        if (parent.started == 0 || parent.started > child.started)
            break;
        ancestors[count++] = child = parent;
    }
    CloseHandle(snapshot);
    return count;
}
