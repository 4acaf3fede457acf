// The real pointer is hidden by replacing the system's cursors, which outlives this process. So a
// global atom, which does too, tells the next deskhand process that they have to be put back.
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "base/memory.h"
#include "desktop/win32/seam.h"

static const wchar_t HIDDEN_ATOM[] = L"deskhand.pointer-hidden";
static const LPCWSTR SHAPES[] = {
    IDC_ARROW,  IDC_IBEAM,  IDC_WAIT,    IDC_CROSS, IDC_UPARROW, IDC_SIZENWSE,    IDC_SIZENESW,
    IDC_SIZEWE, IDC_SIZENS, IDC_SIZEALL, IDC_NO,    IDC_HAND,    IDC_APPSTARTING, IDC_HELP};

static void blank_cursors(void) {
    // No other size is sure to be supported. A mask's rows are whole 16-bit words.
    int width = GetSystemMetrics(SM_CXCURSOR), height = GetSystemMetrics(SM_CYCURSOR);
    size_t size = (size_t)(width + 15) / 16 * 2 * (size_t)height;
    BYTE *keep = memset(memory_alloc(2 * size), 0xFF, size), *invert = keep + size;
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        // The system takes over each one that it accepts.
        HCURSOR blank = CreateCursor(GetModuleHandleW(NULL), 0, 0, width, height, keep, invert);
        if (blank && !SetSystemCursor(blank, (DWORD)(ULONG_PTR)SHAPES[i]))
            DestroyCursor(blank);
    }
    free(keep);
}

void win32_surface_hide_pointer(bool hidden) {
    ATOM mark = GlobalFindAtomW(HIDDEN_ATOM);
    if (hidden && (mark || GlobalAddAtomW(HIDDEN_ATOM)))
        blank_cursors();
    // Our own hiding is undone even if another process has taken the mark meanwhile.
    static bool blanked;
    if (!hidden && (mark || blanked) && SystemParametersInfoW(SPI_SETCURSORS, 0, NULL, 0) && mark)
        GlobalDeleteAtom(mark);
    blanked = hidden;
}
