#include "desktop/win32/self_test/checks.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "desktop/win32/seam.h"
#include "desktop/win32/clipboard_backup.h"
#include "desktop/win32/native.h"
#include "desktop/win32/worker.h"

enum { PATIENCE_MS = 2000 };

#define PASTED "deskhand 你好"

static bool owns_point(const struct stage *stage, struct point point, struct error *error) {
    return win32_window_at(point) == stage->window.handle ||
           FAIL(error, ERR_POINT_COVERED, "another window covers the test's; nothing was sent");
}

static bool owns_focus(const struct stage *stage, struct error *error) {
    return win32_window_focus().window == stage->window.handle ||
           FAIL(error, ERR_FOCUS_REQUIRED, "another window has the focus; nothing was sent");
}

static bool press(const struct stage *stage, unsigned modifiers, uint32_t key,
                  struct error *error) {
    return owns_focus(stage, error) && win32_input_press((struct chord){modifiers, key}, error);
}

static bool send_click(struct stage *stage, struct error *error) {
    struct point at = rect_centre(stage_swatch(stage));
    return owns_point(stage, at, error) && win32_input_move(at, error) &&
           owns_point(stage, at, error) && win32_input_button(BUTTON_LEFT, true, at, error) &&
           win32_input_button(BUTTON_LEFT, false, at, error);
}

static bool got_click(struct stage *stage) {
    struct point aim = rect_centre(stage_swatch(stage));
    POINT landed = {stage->click_x, stage->click_y};
    ClientToScreen(stage->native, &landed);
    return stage->clicks == 1 && landed.x == aim.x && landed.y == aim.y;
}

// The wheel goes to the window under the pointer or to the focus, as the user has set it.
static bool send_wheel(struct stage *stage, struct error *error) {
    struct point at = rect_centre(stage_swatch(stage));
    return owns_point(stage, at, error) && win32_input_move(at, error) &&
           owns_point(stage, at, error) && owns_focus(stage, error) &&
           win32_input_wheel(0, 1, at, error);
}

static bool got_wheel(struct stage *stage) {
    return stage->notches == 1;
}

// Keys that no layout or input method changes.
static bool send_keys(struct stage *stage, struct error *error) {
    SetDlgItemTextW(stage->native, STAGE_FIELD, L"abc");
    return press(stage, 0, K_END, error) && press(stage, 0, K_LEFT, error) &&
           press(stage, MODIFIER_SHIFT, K_HOME, error) && press(stage, 0, K_DELETE, error);
}

static bool got_keys(struct stage *stage) {
    return stage_field_holds(stage, L"c");
}

static bool send_text(struct stage *stage, struct error *error) {
    static const uint32_t TEXT[] = U"Aé你😀";
    for (size_t sent = 0, step; sent < COUNT_OF(TEXT) - 1; sent += step) {
        step = owns_focus(stage, error)
                   ? win32_input_type(TEXT + sent, COUNT_OF(TEXT) - 1 - sent, error)
                   : 0;
        if (!step)
            return false;
        win32_watch_catch_up(&stage->window, clock_now() + PATIENCE_MS);
    }
    return true;
}

static bool got_text(struct stage *stage) {
    return stage_field_holds(stage, L"Aé你😀");
}

static bool send_paste(struct stage *stage, struct error *error) {
    return win32_clipboard_lend(PASTED, &stage->window, error) &&
           press(stage, MODIFIER_CTRL, 'v', error) &&
           (win32_clipboard_await_fetch(clock_now() + PATIENCE_MS) ||
            FAIL(error, ERR_CLIPBOARD, "the fetch of the text was not noticed"));
}

static bool got_paste(struct stage *stage) {
    return stage_field_holds(stage, L"" PASTED);
}

static bool delivers(struct stage *stage, bool keyboard,
                     bool (*send)(struct stage *stage, struct error *error),
                     bool (*arrived)(struct stage *stage), struct error *error) {
    stage_reset(stage);
    bool sent =
        win32_input_begin(keyboard, win32_window_focus().control, error) && send(stage, error);
    bool got = sent && stage_awaits(stage, arrived);
    win32_input_end();
    return got || (sent && FAIL(error, ERR_NO_EFFECT, "the window did not get what was sent"));
}

// Leaves 0 if the clipboard cannot be opened.
static void digest_clipboard(void *job) {
    uint64_t *digest = job;
    if (!clipboard_open(NULL, &(struct error){0}))
        return;
    HANDLE data = GetClipboardData(CF_UNICODETEXT);
    const wchar_t *text = data ? GlobalLock(data) : NULL;
    size_t length = text ? wcsnlen(text, GlobalSize(data) / sizeof *text) : 0;
    *digest =
        hash_bytes(IsClipboardFormatAvailable(CF_DIB), text ? text : L"", length * sizeof *text) |
        1;
    if (text)
        GlobalUnlock(data);
    CloseClipboard();
}

static uint64_t clipboard_digest(void) {
    uint64_t *job = memory_alloc(sizeof *job);
    if (!worker_run(digest_clipboard, free, job, PATIENCE_MS))
        return 0;
    uint64_t digest = *job;
    free(job);
    return digest;
}

static bool pastes_and_restores(struct stage *stage, struct error *error) {
    uint64_t before = clipboard_digest();
    if (!before)
        return FAIL(error, ERR_CLIPBOARD, "the clipboard cannot be read, so it was left alone");
    bool pasted = delivers(stage, true, send_paste, got_paste, error);
    bool restored = win32_clipboard_restore() && clipboard_digest() == before;
    return pasted && (restored || FAIL(error, ERR_CLIPBOARD, "its content did not all come back"));
}

static bool notices_changes(struct stage *stage, struct error *error) {
    const unsigned both = CHANGE_CONTENT | CHANGE_WINDOWS;
    unsigned seen = 0;
    int64_t deadline = clock_now() + PATIENCE_MS;
    win32_watch_begin(&stage->window, 1);
    struct rect frame = native_visible_bounds(stage->native);
    SetWindowPos(stage->native, NULL, frame.x + 20, frame.y + 20, 0, 0,
                 SWP_NOSIZE | SWP_NOZORDER | SWP_NOACTIVATE);
    for (unsigned more; seen != both && (more = win32_watch_wait(deadline));)
        seen |= more;
    bool caught_up = win32_watch_catch_up(&stage->window, clock_now() + PATIENCE_MS);
    win32_watch_end();
    if (seen != both)
        return FAIL(error, ERR_TIMEOUT, "the window moved and no event said so");
    return caught_up || FAIL(error, ERR_TIMEOUT, "an idle window seemed busy");
}

void check_input(struct stage *stage) {
    struct error error, ignored;
    struct point pointer = win32_input_pointer();
    stage_report(stage, "pointer", delivers(stage, false, send_click, got_click, &error),
                 "a click landed on its pixel", &error);
    stage_report(stage, "wheel", delivers(stage, false, send_wheel, got_wheel, &error),
                 "one notch down arrived", &error);
    if (win32_input_begin(false, 0, &ignored))
        win32_input_move(pointer, &ignored);
    win32_input_end();

    stage_report(stage, "keys", delivers(stage, true, send_keys, got_keys, &error),
                 "keys and a chord edited the field", &error);
    stage_report(stage, "text", delivers(stage, true, send_text, got_text, &error),
                 "Latin, Chinese and an emoji arrived exactly", &error);
    stage_report(stage, "clipboard", pastes_and_restores(stage, &error),
                 "text was pasted, and the earlier content is back", &error);
    stage_report(stage, "watch", notices_changes(stage, &error), "a change was noticed", &error);
}
