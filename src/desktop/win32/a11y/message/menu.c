#include "desktop/win32/a11y/message/menu.h"

#include <string.h>
#include <wchar.h>

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"

enum { CAPTION_SIZE = 256, NESTING_LIMIT = 8 };

static const char PREFIX[] = "menu";

static bool is_open_menu(struct job *job) {
    return control_kind(job, job->window) == CONTROL_MENU;
}

static HMENU menu_of(struct job *job) {
    return is_open_menu(job) ? (HMENU)control_send(job, job->window, MN_GETHMENU, 0, 0)
                             : GetMenu(job->window);
}

// One of the window's menus: its own, or one that is closed inside that.
struct menu {
    HMENU handle;
    const struct menu *parent;
    int position, depth;
    bool disabled;
};

struct item {
    struct element *element;
    UINT command;
    struct menu submenu;
};

static bool notifies_by_position(struct job *job) {
    MENUINFO info = {.cbSize = sizeof info, .fMask = MIM_STYLE};
    return GetMenuInfo(GetMenu(job->window), &info) && (info.dwStyle & MNS_NOTIFYBYPOS);
}

// False for a separator or an item that is not drawn.
static bool describe_item(struct job *job, const struct menu *menu, int position,
                          struct item *item) {
    wchar_t caption[CAPTION_SIZE] = L"";
    MENUITEMINFOW info = {.cbSize = sizeof info,
                          .fMask = MIIM_FTYPE | MIIM_ID | MIIM_STATE | MIIM_STRING | MIIM_SUBMENU,
                          .dwTypeData = caption,
                          .cch = CAPTION_SIZE};
    bool open = is_open_menu(job);
    RECT rect = {0};
    if (!GetMenuItemInfoW(menu->handle, (UINT)position, TRUE, &info) ||
        (info.fType & MFT_SEPARATOR) ||
        (!menu->parent &&
         !GetMenuItemRect(open ? NULL : job->window, menu->handle, (UINT)position, &rect)))
        return false;
    // The shortcut follows a tab.
    caption[wcscspn(caption, L"\t")] = L'\0';
    const char *name = control_plain_caption(job, caption);

    const char *detail =
        arena_printf(&job->arena, "%s %p %x %s", PREFIX, (void *)menu->handle, info.wID, name);
    struct element *element = job_new_element(
        job, key_make(&job->arena, KEY_MESSAGE, job->window, detail), ROLE_MENUITEM);
    bool disabled = menu->disabled || (info.fState & MFS_DISABLED);
    element->name = name;
    element->bounds = native_rect(rect);
    element->states = (disabled ? STATE_DISABLED : 0) |
                      (info.fState & MFS_CHECKED ? STATE_CHECKED : 0) |
                      (info.fState & MFS_HILITE ? STATE_SELECTED : 0);
    // An open menu may be returning the choice to its caller instead, so its items need a click.
    if (!open && !info.hSubMenu && !notifies_by_position(job))
        element->actions = DO_INVOKE;
    HMENU inner = menu->depth < NESTING_LIMIT ? info.hSubMenu : NULL;
    *item = (struct item){element, info.wID, {inner, menu, position, menu->depth + 1, disabled}};
    return true;
}

// Adds the items of the menu itself, or else those of all that are closed inside it.
static void add_items(struct job *job, const struct menu *menu, bool closed,
                      struct element *parent) {
    struct item item;
    for (int i = 0, count = GetMenuItemCount(menu->handle); i < count && job_tree_has_room(job, 1);
         i++) {
        if (!describe_item(job, menu, i, &item))
            continue;
        if (!closed || menu->parent)
            job_add_element(job, parent, item.element);
        if (closed && item.submenu.handle)
            add_items(job, &item.submenu, true, parent);
    }
}

static struct element *describe_bar(struct job *job) {
    MENUBARINFO info = {.cbSize = sizeof info};
    if (GetMenuItemCount(GetMenu(job->window)) <= 0 ||
        !GetMenuBarInfo(job->window, OBJID_MENU, 0, &info))
        return NULL;
    struct element *bar =
        job_new_element(job, key_make(&job->arena, KEY_MESSAGE, job->window, PREFIX), ROLE_MENUBAR);
    bar->bounds = native_rect(info.rcBar);
    return bar;
}

void menu_add_bar(struct job *job, struct element *root) {
    struct element *bar = describe_bar(job);
    if (!bar)
        return;
    job_add_element(job, root, bar);
    add_items(job, &(struct menu){GetMenu(job->window)}, false, bar);
}

void menu_add_closed_items(struct job *job, struct element *root) {
    if (job->search.on)
        add_items(job, &(struct menu){GetMenu(job->window)}, true, root);
}

void menu_add_open_items(struct job *job, struct element *root) {
    add_items(job, &(struct menu){menu_of(job)}, false, root);
}

bool menu_owns_key(const char *key) {
    return strncmp(key_detail(key), PREFIX, strlen(PREFIX)) == 0;
}

// The submenus that the application has been told are opening, outermost first.
struct opened {
    HMENU handles[NESTING_LIMIT];
    int count;
};

// Applications enable and disable items only as their menu is about to open, so it is announced as
// the system does for an accelerator.
static void announce(struct job *job, const struct menu *menu, struct opened *opened) {
    if (menu->parent) {
        announce(job, menu->parent, opened);
        opened->handles[opened->count++] = menu->handle;
        control_send(job, job->window, WM_INITMENUPOPUP, (WPARAM)menu->handle, menu->position);
    } else {
        control_send(job, job->window, WM_INITMENU, (WPARAM)menu->handle, 0);
    }
}

// Announces the item's menu if `opened` is given.
static bool find_item(struct job *job, const struct menu *menu, struct opened *opened,
                      struct item *item) {
    for (int i = 0, count = GetMenuItemCount(menu->handle); i < count; i++) {
        if (!describe_item(job, menu, i, item))
            continue;
        struct menu submenu = item->submenu;
        if (strcmp(item->element->key, job->key) == 0) {
            if (opened)
                announce(job, menu, opened);
            return true;
        }
        if (submenu.handle && find_item(job, &submenu, opened, item))
            return true;
    }
    return false;
}

struct element *menu_read(struct job *job) {
    struct item item = {0};
    if (strcmp(key_detail(job->key), PREFIX) == 0)
        item.element = describe_bar(job);
    else if (!find_item(job, &(struct menu){menu_of(job)}, NULL, &item))
        item.element = NULL;
    return item.element ? item.element : job_element_gone(job);
}

static enum delivery open_and_invoke(struct job *job, struct opened *opened) {
    struct menu bar = {menu_of(job)};
    struct item item;
    if (!find_item(job, &bar, opened, &item) || !find_item(job, &bar, NULL, &item)) {
        job_element_gone(job);
        return NOT_DELIVERED;
    }
    if (item.element->states & STATE_DISABLED)
        return REFUSE(job, ERR_ELEMENT_CHANGED, "The menu item is disabled.");
    return control_post(job, job->window, WM_COMMAND, MAKEWPARAM(item.command, 0), 0);
}

enum delivery menu_invoke(struct job *job) {
    struct opened opened = {0};
    enum delivery delivery = open_and_invoke(job, &opened);
    // Applications are promised this for every opening. Posted, so that it follows the command.
    while (opened.count > 0)
        PostMessageW(job->window, WM_UNINITMENUPOPUP, (WPARAM)opened.handles[--opened.count], 0);
    return delivery;
}
