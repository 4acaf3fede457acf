#include "desktop/win32/native.h"

#include <dwmapi.h>
#include <shellscalingapi.h>

#include "base/memory.h"

HWND native_window(window_handle handle) {
    return LongToHandle((LONG)handle);
}

// Only the low 32 bits of a window handle are significant.
window_handle native_handle(HWND window) {
    return HandleToULong(window);
}

struct rect native_rect(RECT rect) {
    return (struct rect){rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
}

DWORD native_process(HWND window) {
    DWORD pid = 0;
    GetWindowThreadProcessId(window, &pid);
    return pid;
}

DWORD native_style(HWND window) {
    return (DWORD)GetWindowLongW(window, GWL_STYLE);
}

DWORD native_extended_style(HWND window) {
    return (DWORD)GetWindowLongW(window, GWL_EXSTYLE);
}

HWND native_top_level(HWND window) {
    HWND root = window ? GetAncestor(window, GA_ROOT) : NULL;
    return root == GetDesktopWindow() ? NULL : root;
}

bool native_is_click_through(HWND window) {
    DWORD both = WS_EX_LAYERED | WS_EX_TRANSPARENT;
    return (native_extended_style(window) & both) == both;
}

struct rect native_visible_bounds(HWND window) {
    RECT rect = {0};
    if (FAILED(DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, &rect, sizeof rect)) ||
        IsRectEmpty(&rect))
        GetWindowRect(window, &rect);
    return native_rect(rect);
}

int native_monitor_dpi(HWND window) {
    UINT x, y;
    HMONITOR monitor = MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST);
    return SUCCEEDED(GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &x, &y))
               ? (int)x
               : USER_DEFAULT_SCREEN_DPI;
}

struct rect native_screen(void) {
    return (struct rect){GetSystemMetrics(SM_XVIRTUALSCREEN), GetSystemMetrics(SM_YVIRTUALSCREEN),
                         GetSystemMetrics(SM_CXVIRTUALSCREEN),
                         GetSystemMetrics(SM_CYVIRTUALSCREEN)};
}

HBITMAP native_bitmap(int width, int height, void **pixels) {
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof format.bmiHeader,
                                       .biWidth = width,
                                       .biHeight = -height,
                                       .biPlanes = 1,
                                       .biBitCount = 32,
                                       .biCompression = BI_RGB}};
    return CreateDIBSection(NULL, &format, DIB_RGB_COLORS, pixels, NULL, 0);
}

bool native_answers(HWND window, int timeout_ms) {
    DWORD_PTR unused;
    return SendMessageTimeoutW(window, WM_NULL, 0, 0, SMTO_ABORTIFHUNG | SMTO_ERRORONEXIT,
                               (UINT)MAX_OF(timeout_ms, 1), &unused) != 0;
}
