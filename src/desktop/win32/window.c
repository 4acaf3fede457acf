#include "desktop/window.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/win32/proc.h"
#include "base/win32/system.h"
#include "base/win32/security.h"
#include "base/win32/wide.h"
#include "desktop/win32/native.h"
#include "desktop/win32/overlay.h"
#include "desktop/win32/window_kind.h"

enum { TITLE_CAPACITY = 1024 };

static const wchar_t FRAME_CLASS[] = L"ApplicationFrameWindow";
static const wchar_t CONTENT_CLASS[] = L"Windows.UI.Core.CoreWindow";

struct listing {
    struct arena *arena;
    struct window_list *list;
    DWORD own_integrity;
};

// A Store app's frame belongs to ApplicationFrameHost.exe. 0 if its content cannot be found.
static DWORD framed_process(HWND frame, const wchar_t *title) {
    HWND content = FindWindowExW(frame, NULL, CONTENT_CLASS, NULL);
    if (content)
        return native_process(content);
    // While it is minimised the content is a cloaked top-level window with the same title.
    DWORD pid = 0;
    while (*title && (content = FindWindowExW(NULL, content, CONTENT_CLASS, title))) {
        if (pid && pid != native_process(content))
            return 0;
        pid = native_process(content);
    }
    return pid;
}

static void describe_process(const struct listing *listing, DWORD pid, struct window *window) {
    for (size_t i = 0; i < listing->list->count; i++) {
        const struct window *other = &listing->list->items[i];
        if (other->process.pid == pid) {
            window->process = other->process;
            window->program = other->program;
            window->app = other->app;
            window->elevated = other->elevated;
            return;
        }
    }
    struct account account;
    window->process = (struct process_identity){pid, process_start_time(pid)};
    window->program = proc_program(listing->arena, pid);
    window->app = text_base_name(window->program);
    window->elevated =
        !security_read_account(pid, &account) || account.integrity > listing->own_integrity;
}

// A minimised window is parked far off screen at the size of a caption.
static struct rect restored_bounds(HWND window) {
    WINDOWPLACEMENT placement = {.length = sizeof placement};
    GetWindowPlacement(window, &placement);
    return native_rect(placement.rcNormalPosition);
}

static BOOL CALLBACK add_window(HWND native, LPARAM context) {
    const struct listing *listing = (const struct listing *)context;
    if (!window_is_shown(native))
        return TRUE;
    DWORD pid = native_process(native);
    wchar_t class_name[257], title[TITLE_CAPACITY] = L"";
    if (!pid || overlay_owns(native) || !GetClassNameW(native, class_name, COUNT_OF(class_name)))
        return TRUE;
    // Unlike GetWindowText, this never sends a message.
    InternalGetWindowText(native, title, COUNT_OF(title));

    struct window window = {.handle = native_handle(native),
                            .title = wide_to_utf8(listing->arena, title, -1),
                            .class_name = wide_to_utf8(listing->arena, class_name, -1),
                            .dpi = native_monitor_dpi(native),
                            .minimized = IsIconic(native)};
    window.bounds = window.minimized ? restored_bounds(native) : native_visible_bounds(native);
    window_classify(&window);
    if (wcscmp(class_name, FRAME_CLASS) == 0) {
        DWORD content = framed_process(native, title);
        if (content)
            pid = content;
        else // Policy cannot judge an unknown app, so its frame only counts as a cover.
            window.kind = WINDOW_SHELL;
    }
    describe_process(listing, pid, &window);

    struct window_list *list = listing->list;
    list->items = arena_grow(listing->arena, list->items, list->count, sizeof window);
    list->items[list->count++] = window;
    return TRUE;
}

bool window_list_all(struct arena *arena, struct window_list *list, struct error *error) {
    *list = (struct window_list){0};
    struct account self = {0};
    security_read_account(GetCurrentProcessId(), &self);
    struct listing listing = {arena, list, self.integrity};
    return EnumWindows(add_window, (LPARAM)&listing) ||
           FAIL_SYSTEM(error, ERR_DESKTOP_UNAVAILABLE, GetLastError(), "cannot list the windows");
}

window_handle window_at(struct point point) {
    POINT native = {point.x, point.y};
    if (!MonitorFromPoint(native, MONITOR_DEFAULTTONULL))
        return 0;
    return native_handle(native_top_level(WindowFromPoint(native)));
}

struct focus window_focus(void) {
    HWND control = GetForegroundWindow();
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    if (control && GetGUIThreadInfo(GetWindowThreadProcessId(control, NULL), &thread) &&
        thread.hwndFocus)
        control = thread.hwndFocus;
    HWND window = native_top_level(control);
    return (struct focus){native_handle(window), window ? native_handle(control) : 0};
}
