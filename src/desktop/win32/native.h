// Small questions about native windows. Only native_answers waits on an application.
#pragma once

#include <windows.h>

#include "desktop/window.h"

HWND native_window(window_handle handle);
window_handle native_handle(HWND window);
struct rect native_rect(RECT rect);

DWORD native_process(HWND window);
DWORD native_style(HWND window);
DWORD native_extended_style(HWND window);
// The top-level window that contains it; NULL for NULL and for the desktop.
HWND native_top_level(HWND window);
// Clicks pass through it, as they do through overlays.
bool native_is_click_through(HWND window);

// Without shadows and invisible borders.
struct rect native_visible_bounds(HWND window);
int native_monitor_dpi(HWND window);
// The smallest rectangle that holds all monitors.
struct rect native_screen(void);

// 32 bits a pixel, top row first. NULL on failure.
HBITMAP native_bitmap(int width, int height, void **pixels);

// Whether its thread takes a message within the time.
bool native_answers(HWND window, int timeout_ms);
