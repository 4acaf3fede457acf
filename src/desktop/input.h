// The pointer and the keyboard. Input goes wherever the system sends it: the caller has to aim.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/geometry.h"

enum button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT };

enum modifier { MODIFIER_SHIFT = 1 << 0, MODIFIER_CTRL = 1 << 1, MODIFIER_ALT = 1 << 2 };

// A key is a Unicode character from the space upward, or one of these.
enum key {
    K_RETURN = 0x110000,
    K_TAB,
    K_ESCAPE,
    K_BACKSPACE,
    K_DELETE,
    K_INSERT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_LEFT,
    K_UP,
    K_RIGHT,
    K_DOWN,
    K_MENU, // opens the context menu
    K_PAUSE,
    K_PRINT,
    K_CAPS_LOCK,
    K_NUM_LOCK,
    K_SCROLL_LOCK,
    K_SHIFT, // a modifier pressed alone
    K_CTRL,
    K_ALT,
    K_PAD_ENTER,
    K_PAD_ADD,
    K_PAD_SUBTRACT,
    K_PAD_MULTIPLY,
    K_PAD_DIVIDE,
    K_PAD_DECIMAL,
    K_PAD_0,
    K_PAD_9 = K_PAD_0 + 9,
    K_F1,
    K_F24 = K_F1 + 23,
};

struct chord {
    unsigned modifiers;
    uint32_t key;
};

// Readies the devices for one action, and is always followed by input_end. Modifiers that the user
// holds are lifted; if that fails, or the user holds a button, the error is ERR_INPUT_BUSY.
// `keyboard` says whether keys or text will be sent to `focus`, the native window with the focus.
bool input_begin(bool keyboard, uint64_t focus, struct error *error);
// Releases whatever is still pressed and undoes changes to the keyboard. Called once the
// application has had time to handle the input.
void input_end(void);

// While frozen, no other program can move a window or the focus, where the platform can promise
// that. It brackets a last window_at or window_focus and the input that depends on it.
void input_freeze(bool frozen);

struct point input_pointer(void);
// Fails if the pointer did not arrive.
bool input_move(struct point to, struct error *error);
// BUTTON_LEFT is the primary button, even where the user has swapped them. The pointer is at `at`.
bool input_button(enum button button, bool down, struct point at, struct error *error);
// One notch: each of `dx` and `dy` is -1, 0 or 1, and positive is right or down.
bool input_wheel(int dx, int dy, struct point at, struct error *error);
// Holds exactly these modifiers, for pointer input; 0 releases them.
bool input_hold_modifiers(unsigned modifiers, struct error *error);

// Presses and releases the chord, under any layout and with Caps Lock on. A character brings the
// modifiers that it needs: 'A' and '+' add Shift on a US layout, and 'a' with Ctrl is Ctrl+A even
// on a Russian one.
bool input_press(struct chord chord, struct error *error);
// Types the first of these characters, none of them a control character, as key events. Returns
// how many, or 0 on failure. The caller lets the application catch up before the next call.
size_t input_type(const uint32_t *characters, size_t count, struct error *error);

// Releases every key and button that a process which died in mid-action may have left down.
void input_release_all(void);
