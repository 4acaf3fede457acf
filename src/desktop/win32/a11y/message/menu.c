#include "desktop/win32/a11y/message/menu.h"

#include <string.h>
#include <wchar.h>

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"

enum { CAPTION_SIZE = 256 };

static const char PREFIX[] = "menu";

static bool is_open_menu(struct call *call) {
    return control_kind(call, call->window) == CONTROL_MENU;
}

static HMENU menu_of(struct call *call) {
    return is_open_menu(call) ? (HMENU)control_send(call, call->window, MN_GETHMENU, 0, 0)
                              : GetMenu(call->window);
}

// NULL for a separator or an item that is not drawn. `*command` is its command.
static struct element *describe_item(struct call *call, HMENU menu, int position, UINT *command) {
    wchar_t caption[CAPTION_SIZE] = L"";
    MENUITEMINFOW info = {.cbSize = sizeof info,
                          .fMask = MIIM_FTYPE | MIIM_ID | MIIM_STATE | MIIM_STRING | MIIM_SUBMENU,
                          .dwTypeData = caption,
                          .cch = CAPTION_SIZE};
    bool open = is_open_menu(call);
    RECT rect;
    if (!GetMenuItemInfoW(menu, (UINT)position, TRUE, &info) || (info.fType & MFT_SEPARATOR) ||
        !GetMenuItemRect(open ? NULL : call->window, menu, (UINT)position, &rect))
        return NULL;
    // The shortcut follows a tab.
    caption[wcscspn(caption, L"\t")] = L'\0';
    const char *name = control_plain_caption(call, caption);

    const char *detail =
        arena_printf(&call->arena, "%s %p %x %s", PREFIX, (void *)menu, info.wID, name);
    struct element *item = call_new_element(
        call, key_make(&call->arena, KEY_MESSAGE, call->window, detail), ROLE_MENUITEM);
    item->name = name;
    item->bounds = native_rect(rect);
    item->states = (info.fState & MFS_DISABLED ? STATE_DISABLED : 0) |
                   (info.fState & MFS_CHECKED ? STATE_CHECKED : 0) |
                   (info.fState & MFS_HILITE ? STATE_SELECTED : 0);
    // An open menu may be returning the choice to its caller instead, so its items need a click.
    if (!open && !info.hSubMenu)
        item->actions = DO_INVOKE;
    *command = info.wID;
    return item;
}

static void add_items(struct call *call, HMENU menu, struct element *parent) {
    UINT command;
    for (int i = 0, count = GetMenuItemCount(menu); i < count && call_tree_has_room(call, 1); i++) {
        struct element *item = describe_item(call, menu, i, &command);
        if (item)
            call_add_element(call, parent, item);
    }
}

static struct element *describe_bar(struct call *call) {
    MENUBARINFO info = {.cbSize = sizeof info};
    if (GetMenuItemCount(GetMenu(call->window)) <= 0 ||
        !GetMenuBarInfo(call->window, OBJID_MENU, 0, &info))
        return NULL;
    struct element *bar = call_new_element(
        call, key_make(&call->arena, KEY_MESSAGE, call->window, PREFIX), ROLE_MENUBAR);
    bar->bounds = native_rect(info.rcBar);
    return bar;
}

void menu_add_bar(struct call *call, struct element *root) {
    struct element *bar = describe_bar(call);
    if (!bar)
        return;
    call_add_element(call, root, bar);
    add_items(call, GetMenu(call->window), bar);
}

void menu_add_open_items(struct call *call, struct element *root) {
    add_items(call, menu_of(call), root);
}

bool menu_owns_key(const char *key) {
    return strncmp(key_detail(key), PREFIX, strlen(PREFIX)) == 0;
}

static struct element *find_item(struct call *call, UINT *command) {
    HMENU menu = menu_of(call);
    for (int i = 0, count = GetMenuItemCount(menu); i < count; i++) {
        struct element *item = describe_item(call, menu, i, command);
        if (item && strcmp(item->key, call->key) == 0)
            return item;
    }
    return call_element_gone(call);
}

struct element *menu_read(struct call *call) {
    UINT command;
    if (strcmp(key_detail(call->key), PREFIX) != 0)
        return find_item(call, &command);
    struct element *bar = describe_bar(call);
    return bar ? bar : call_element_gone(call);
}

enum delivery menu_invoke(struct call *call) {
    UINT command = 0;
    if (!find_item(call, &command))
        return NOT_DELIVERED;
    return control_post(call, call->window, WM_COMMAND, MAKEWPARAM(command, 0), 0);
}
