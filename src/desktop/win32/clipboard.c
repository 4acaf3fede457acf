#include "desktop/win32/seam.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/win32/system.h"
#include "base/win32/wide.h"
#include "desktop/win32/clipboard_backup.h"
#include "desktop/win32/pump.h"
#include "desktop/win32/worker.h"

enum { OPEN_TIMEOUT_MS = 500, BACKUP_TIMEOUT_MS = 1000, JOB_TIMEOUT_MS = 3000 };

static struct pump owner;

// Reading and emptying the clipboard both wait on its owner, so they are done on a worker. `busy`
// lasts until that has really returned, and guards the rest.
static struct {
    atomic_bool busy;
    bool lent;
    DWORD sequence;
    struct clipboard_backup backup;
} loan;

struct job {
    struct arena arena;
    // NULL to restore.
    const wchar_t *text;
    int64_t deadline;
    bool done;
    struct error error;
};

// Clipboard managers open it for a moment after every change.
static bool open_clipboard(struct error *error) {
    HWND window = pump_window(&owner);
    for (int64_t deadline = clock_now() + OPEN_TIMEOUT_MS; !OpenClipboard(window); clock_sleep(2))
        if (clock_left(deadline) == 0)
            return FAIL(error, ERR_CLIPBOARD, "another program keeps the clipboard open");
    return true;
}

static bool still_lent(void) {
    return loan.lent && GetClipboardOwner() == pump_window(&owner) &&
           GetClipboardSequenceNumber() == loan.sequence;
}

static bool keep_out_of_history(void) {
    static const wchar_t *const MARKS[] = {L"ExcludeClipboardContentFromMonitorProcessing",
                                           L"CanIncludeInClipboardHistory",
                                           L"CanUploadToCloudClipboard"};
    DWORD no = 0;
    bool marked = true;
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        marked &= clipboard_put_bytes(RegisterClipboardFormatW(MARKS[i]), &no, sizeof no);
    return marked;
}

static size_t size_of(const wchar_t *text) {
    return (wcslen(text) + 1) * sizeof *text;
}

static bool holds_text(const wchar_t *text) {
    HANDLE data = GetClipboardData(CF_UNICODETEXT);
    const void *bytes = data ? GlobalLock(data) : NULL;
    if (!bytes)
        return false;
    bool same = GlobalSize(data) >= size_of(text) && memcmp(bytes, text, size_of(text)) == 0;
    GlobalUnlock(data);
    return same;
}

static bool replace_content(struct job *job) {
    if (!still_lent()) {
        loan.lent = false;
        clipboard_backup_finish(&loan.backup);
        clipboard_backup_take(&loan.backup, clock_now() + BACKUP_TIMEOUT_MS);
    }
    // The caller has given up, so nobody would paste the text or put the rest back.
    if (clock_left(job->deadline) == 0)
        return FAIL(&job->error, ERR_CLIPBOARD, "the clipboard's owner is too slow");
    if (!EmptyClipboard())
        return FAIL_SYSTEM(&job->error, ERR_CLIPBOARD, GetLastError(), "cannot use the clipboard");
    if (keep_out_of_history() && clipboard_put_bytes(CF_UNICODETEXT, job->text, size_of(job->text)))
        return true;
    system_error_set(&job->error, ERR_CLIPBOARD, GetLastError(), "cannot write to the clipboard");
    clipboard_backup_put(&loan.backup);
    return false;
}

static bool lend(struct job *job) {
    if (!open_clipboard(&job->error))
        return false;
    bool written = replace_content(job);
    CloseClipboard();
    if (!written)
        return false;
    // Closing adds the formats that Windows derives, which counts as a change.
    loan.sequence = GetClipboardSequenceNumber();
    loan.lent = true;
    if (!open_clipboard(&job->error))
        return false;
    loan.lent = GetClipboardOwner() == pump_window(&owner) && holds_text(job->text);
    loan.sequence = GetClipboardSequenceNumber();
    CloseClipboard();
    return loan.lent ||
           FAIL(&job->error, ERR_CLIPBOARD, "another program changed the clipboard at once");
}

static bool restore(struct job *job) {
    if (!open_clipboard(&job->error))
        return false;
    bool restored = still_lent() && EmptyClipboard();
    if (restored) {
        // The history has it already.
        if (loan.backup.count > 0)
            keep_out_of_history();
        restored = clipboard_backup_put(&loan.backup);
    }
    CloseClipboard();
    loan.lent = false;
    clipboard_backup_finish(&loan.backup);
    return restored;
}

static void work(void *context) {
    struct job *job = context;
    job->done = job->text ? lend(job) : restore(job);
}

static void finish_job(void *context) {
    struct job *job = context;
    arena_finish(&job->arena);
    free(job);
    loan.busy = false;
}

static wchar_t *with_crlf(struct arena *arena, const char *text) {
    char *copy = arena_alloc(arena, 2 * strlen(text) + 1);
    for (char *out = copy; *text; *out++ = *text++)
        if (*text == '\n')
            *out++ = '\r';
    return wide_from_utf8(arena, copy);
}

static bool run_job(const char *text, struct error *error) {
    if (!atomic_exchange(&loan.busy, true)) {
        struct job *job = memory_alloc(sizeof *job);
        job->text = text ? with_crlf(&job->arena, text) : NULL;
        job->deadline = clock_now() + JOB_TIMEOUT_MS;
        if (worker_run(work, finish_job, job, JOB_TIMEOUT_MS)) {
            bool done = job->done;
            if (!done)
                *error = job->error;
            finish_job(job);
            return done;
        }
    }
    return FAIL(error, ERR_CLIPBOARD, "the program that owns the clipboard is not responding");
}

bool win32_clipboard_lend(const char *text, const struct window *receiver, struct error *error) {
    (void)receiver; // TODO
    return run_job(text, error);
}

bool win32_clipboard_is_lent(void) {
    return !loan.busy && still_lent();
}

bool win32_clipboard_restore(void) {
    struct error ignored;
    return run_job(NULL, &ignored);
}

// Nothing is rendered on demand, so the system holds all of it.
bool win32_clipboard_needs_process(void) {
    return false;
}

bool win32_clipboard_await_fetch(int64_t deadline) {
    (void)deadline;
    return true; // TODO
}

bool win32_clipboard_origin(struct arena *arena, enum board which,
                            struct clipboard_origin *origin) {
    (void)arena, (void)which, (void)origin;
    return false; // TODO
}
