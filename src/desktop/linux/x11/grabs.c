// X lists no grabs, but it refuses one that clashes with another client's. The request and its
// undoing are sent together, so no key is lost in between.
#include "desktop/linux/x11/grabs.h"

#include <stdlib.h>
#include <xcb/xinput.h>

#include "desktop/linux/x11/selection.h"
#include "desktop/linux/x11/toplevel.h"

enum { NO_SUCH_KEY = 8, ALL_MODIFIERS = 0xFF };

// Core grabs and those of XInput 2 do not clash with each other, so both are tried.
static bool clashes(xcb_window_t window, xcb_keycode_t key, uint16_t modifiers) {
    xcb_connection_t *c = x11.connection;
    const uint32_t events = XCB_INPUT_XI_EVENT_MASK_KEY_PRESS, wide = modifiers;
    xcb_void_cookie_t core = xcb_grab_key_checked(c, 1, window, modifiers, key, XCB_GRAB_MODE_ASYNC,
                                                  XCB_GRAB_MODE_ASYNC);
    xcb_ungrab_key(c, key, window, modifiers);
    xcb_input_xi_passive_grab_device_cookie_t extended = xcb_input_xi_passive_grab_device(
        c, XCB_CURRENT_TIME, window, XCB_NONE, key, XCB_INPUT_DEVICE_ALL, 1, 1,
        XCB_INPUT_GRAB_TYPE_KEYCODE, XCB_INPUT_GRAB_MODE_22_ASYNC, XCB_INPUT_GRAB_MODE_22_ASYNC, 1,
        &events, &wide);
    xcb_input_xi_passive_ungrab_device(c, window, key, XCB_INPUT_DEVICE_ALL, 1,
                                       XCB_INPUT_GRAB_TYPE_KEYCODE, &wide);
    xcb_input_xi_passive_grab_device_reply_t *refused =
        xcb_input_xi_passive_grab_device_reply(c, extended, NULL);
    xcb_generic_error_t *error = xcb_request_check(c, core);
    bool clash = (error && error->error_code == XCB_ACCESS) || (refused && refused->num_modifiers);
    free(error);
    free(refused);
    return clash;
}

// One who grabs every key only listens, and passes them on.
static bool is_grabbed(xcb_window_t window, xcb_keycode_t key, uint16_t modifiers) {
    return clashes(window, key, modifiers) && !clashes(window, NO_SUCH_KEY, ALL_MODIFIERS);
}

static xcb_window_t parent_of(xcb_window_t window) {
    xcb_query_tree_reply_t *tree =
        xcb_query_tree_reply(x11.connection, xcb_query_tree(x11.connection, window), NULL);
    xcb_window_t parent = tree ? tree->parent : XCB_NONE;
    free(tree);
    return parent;
}

// A grab on the application's window, or inside it, may be the application's own.
bool grabs_take_key(xcb_keycode_t key, uint16_t modifiers) {
    xcb_get_input_focus_reply_t *focus =
        xcb_get_input_focus_reply(x11.connection, xcb_get_input_focus(x11.connection), NULL);
    xcb_window_t frame = focus ? toplevel_client(focus->focus) : XCB_NONE;
    free(focus);
    while (frame && (frame = parent_of(frame)) && frame != x11.root)
        if (is_grabbed(frame, key, modifiers))
            return true;
    return is_grabbed(x11.root, key, modifiers);
}

// Qt gives it no type of its own. Toolkits park their other helper windows off screen.
static bool shows_dragged_picture(xcb_window_t source) {
    struct arena arena = {0};
    struct toplevel *tops;
    bool found = false;
    for (size_t i = toplevel_list(&arena, &tops); i-- > 0 && !found;)
        found = tops[i].unmanaged && x11_same_client(source, tops[i].client) &&
                rect_overlaps(x11_window_rect(tops[i].client), x11_window_rect(x11.root)) &&
                !property_has(x11_property(&arena, tops[i].client, x11.atoms[ATOM_WINDOW_TYPE]),
                              ATOM_TYPE_TOOLTIP);
    arena_finish(&arena);
    return found;
}

// The selection alone is no proof, because it stays with the source of the last drag.
bool grabs_show_drag_and_drop(xcb_keycode_t escape) {
    xcb_window_t source = selection_owner(x11.atoms[ATOM_XDND_SELECTION]);
    return source && (x11_keyboard_is_grabbed() || is_grabbed(x11.root, escape, 0) ||
                      shows_dragged_picture(source));
}
