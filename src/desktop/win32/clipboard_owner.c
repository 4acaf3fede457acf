#include "desktop/win32/clipboard_owner.h"

#include "base/text.h"
#include "base/win32/proc.h"
#include "desktop/win32/inject.h"
#include "desktop/win32/native.h"
#include "desktop/win32/pump.h"

struct promise {
    const wchar_t *text;
    const struct clipboard_backup *backup;
    struct receiver receiver;
    unsigned injections_before;
    bool rendered;
};

static struct mutex lock;
static struct promise promise;

// Store apps read through one of these.
static bool is_broker(DWORD pid) {
    struct arena arena = {0};
    const char *name = text_base_name(proc_program(&arena, pid));
    bool broker =
        text_equal_nocase(name, "svchost.exe") || text_equal_nocase(name, "RuntimeBroker.exe");
    arena_finish(&arena);
    return broker;
}

// Windows names only the window with which the clipboard was opened, and a reader need give none.
// Before any key has been sent, such a one can only be a clipboard manager.
static bool may_be_receiver(void) {
    DWORD pid = native_process(GetOpenClipboardWindow());
    if (pid && (pid == promise.receiver.pid || pid == promise.receiver.focus_pid))
        return true;
    return (!pid || is_broker(pid)) &&
           (promise.backup || inject_count() != promise.injections_before);
}

static bool render(UINT message, WPARAM format) {
    if (message != WM_RENDERFORMAT)
        return false;
    mutex_lock(&lock);
    if (promise.text && may_be_receiver())
        promise.rendered |= clipboard_put_bytes(CF_UNICODETEXT, promise.text,
                                                (wcslen(promise.text) + 1) * sizeof *promise.text);
    if (promise.backup && !may_be_receiver())
        promise.rendered |= clipboard_backup_put(promise.backup, (UINT)format);
    mutex_unlock(&lock);
    return true;
}

HWND clipboard_owner_window(void) {
    static struct pump pump = {.on_message = render};
    return pump_window(&pump);
}

static void replace_promise(struct promise next) {
    mutex_lock(&lock);
    promise = next;
    promise.injections_before = inject_count();
    mutex_unlock(&lock);
}

void clipboard_owner_offer(const wchar_t *text, struct receiver receiver) {
    replace_promise((struct promise){.text = text, .receiver = receiver});
}

void clipboard_owner_withhold(const struct clipboard_backup *backup, struct receiver receiver) {
    replace_promise((struct promise){.backup = backup, .receiver = receiver});
}

void clipboard_owner_rest(void) {
    replace_promise((struct promise){0});
}

static struct promise current_promise(void) {
    mutex_lock(&lock);
    struct promise current = promise;
    mutex_unlock(&lock);
    return current;
}

bool clipboard_owner_has_rendered(void) {
    return current_promise().rendered;
}

bool clipboard_owner_expects_paste(void) {
    struct promise current = current_promise();
    return current.text && inject_count() != current.injections_before;
}
