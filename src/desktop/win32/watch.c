#include "desktop/win32/seam.h"

#include <windows.h>

#include <mmsystem.h>

#include "base/memory.h"
#include "base/text.h"
#include "desktop/win32/native.h"
#include "desktop/win32/pump.h"

// Browser engines send their tree from the page's process in batches.
enum { BROWSER_TREE_LAG_MS = 150 };
enum { PROCESS_LIMIT = 4 };

struct event_range {
    DWORD first, last;
};

static const struct event_range WINDOW_EVENTS[] = {
    {EVENT_SYSTEM_FOREGROUND, EVENT_SYSTEM_FOREGROUND},
    {EVENT_SYSTEM_MINIMIZESTART, EVENT_SYSTEM_MINIMIZEEND},
    {EVENT_OBJECT_SHOW, EVENT_OBJECT_HIDE},
    {EVENT_OBJECT_LOCATIONCHANGE, EVENT_OBJECT_NAMECHANGE},
    {EVENT_OBJECT_CLOAKED, EVENT_OBJECT_UNCLOAKED},
};
static const struct event_range CONTENT_EVENTS = {EVENT_MIN, EVENT_OBJECT_END};

static struct pump pump;

// Only the pump's thread touches these.
static HWINEVENTHOOK hooks[COUNT_OF(WINDOW_EVENTS) + PROCESS_LIMIT];
static size_t hook_count;

static struct {
    struct mutex lock;
    struct condition arrived;
    unsigned changes;
} seen;

static void note(unsigned change) {
    mutex_lock(&seen.lock);
    seen.changes |= change;
    condition_broadcast(&seen.arrived);
    mutex_unlock(&seen.lock);
}

static void CALLBACK on_window_event(HWINEVENTHOOK hook, DWORD event, HWND window, LONG object,
                                     LONG child, DWORD thread, DWORD time) {
    (void)hook, (void)thread, (void)time;
    if (!window || object != OBJID_WINDOW || child != CHILDID_SELF)
        return;
    // Events come late: a window that has closed can no longer say whether it was a top-level one.
    bool hidden = event == EVENT_OBJECT_HIDE;
    if (IsWindow(window) ? native_top_level(window) == window && !native_is_click_through(window) &&
                               (hidden || IsWindowVisible(window))
                         : hidden)
        note(CHANGE_WINDOWS);
}

static void CALLBACK on_content_event(HWINEVENTHOOK hook, DWORD event, HWND window, LONG object,
                                      LONG child, DWORD thread, DWORD time) {
    (void)hook, (void)child, (void)thread, (void)time;
    // Carets that a toolkit draws itself blink by being shown and hidden.
    bool blink = object == OBJID_CARET && event != EVENT_OBJECT_LOCATIONCHANGE;
    if (object != OBJID_CURSOR && !blink && !native_is_click_through(window))
        note(CHANGE_CONTENT);
}

static void add_hook(struct event_range range, WINEVENTPROC on_event, DWORD pid) {
    HWINEVENTHOOK hook =
        SetWinEventHook(range.first, range.last, NULL, on_event, pid, 0, WINEVENT_OUTOFCONTEXT);
    if (hook)
        hooks[hook_count++] = hook;
}

struct processes {
    DWORD ids[PROCESS_LIMIT];
    size_t count;
};

static void install_hooks(void *context) {
    const struct processes *processes = context;
    for (size_t i = 0; i < COUNT_OF(WINDOW_EVENTS); i++)
        add_hook(WINDOW_EVENTS[i], on_window_event, 0);
    for (size_t i = 0; i < processes->count; i++)
        add_hook(CONTENT_EVENTS, on_content_event, processes->ids[i]);
}

static void remove_hooks(void *unused) {
    (void)unused;
    while (hook_count > 0)
        UnhookWinEvent(hooks[--hook_count]);
}

static void add_process(struct processes *processes, DWORD pid) {
    for (size_t i = 0; i < processes->count; i++)
        if (processes->ids[i] == pid)
            return;
    if (processes->count < PROCESS_LIMIT)
        processes->ids[processes->count++] = pid;
}

// An embedded web view raises its events from a process of its own.
static BOOL CALLBACK add_guest(HWND child, LPARAM processes) {
    DWORD pid = native_process(child);
    if (pid && IsWindowVisible(child))
        add_process((struct processes *)processes, pid);
    return TRUE;
}

// Quiet periods are shorter than the system's usual tick.
static void shorten_tick(void) {
    // Windows 11 otherwise ignores the request while none of our windows shows. Windows 10 refuses
    // this, and does not need it.
    PROCESS_POWER_THROTTLING_STATE never = {.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                            .ControlMask =
                                                PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
    timeBeginPeriod(1);
}

void win32_watch_begin(const struct window *windows, size_t count) {
    shorten_tick();
    win32_watch_wait(0);
    struct processes processes = {0};
    for (size_t i = 0; i < count; i++)
        add_process(&processes, windows[i].process.pid);
    for (size_t i = 0; i < count; i++)
        EnumChildWindows(native_window(windows[i].handle), add_guest, (LPARAM)&processes);
    pump_call(&pump, install_hooks, &processes);
}

void win32_watch_end(void) {
    pump_call(&pump, remove_hooks, NULL);
    timeEndPeriod(1);
}

unsigned win32_watch_wait(int64_t deadline) {
    mutex_lock(&seen.lock);
    while (!seen.changes && condition_wait(&seen.arrived, &seen.lock, deadline))
        continue;
    unsigned changes = seen.changes;
    seen.changes = 0;
    mutex_unlock(&seen.lock);
    return changes;
}

int win32_watch_tree_lag(const struct window *window) {
    return text_starts_nocase(window->class_name, "Chrome_WidgetWin") ||
                   text_starts_nocase(window->class_name, "Mozilla")
               ? BROWSER_TREE_LAG_MS
               : 0;
}
