#include "desktop/linux/atspi/roles.h"

#include <atspi/atspi-constants.h>

#include "base/memory.h"
#include "desktop/linux/atspi/view.h"

// Newer than the headers of some distributions.
enum { SWITCH_ROLE = 130 };

// What is not here is a group.
static const enum role ROLES[] = {
    [ATSPI_ROLE_ACCELERATOR_LABEL] = ROLE_TEXT,
    [ATSPI_ROLE_ANIMATION] = ROLE_IMAGE,
    [ATSPI_ROLE_CANVAS] = ROLE_CANVAS,
    [ATSPI_ROLE_CAPTION] = ROLE_TEXT,
    [ATSPI_ROLE_CHART] = ROLE_IMAGE,
    [ATSPI_ROLE_CHECK_BOX] = ROLE_CHECKBOX,
    [ATSPI_ROLE_CHECK_MENU_ITEM] = ROLE_MENUITEM,
    [ATSPI_ROLE_COLUMN_HEADER] = ROLE_HEADER,
    [ATSPI_ROLE_COMBO_BOX] = ROLE_COMBOBOX,
    [ATSPI_ROLE_DATE_EDITOR] = ROLE_EDIT,
    [ATSPI_ROLE_DESKTOP_ICON] = ROLE_LISTITEM,
    [ATSPI_ROLE_DIAL] = ROLE_SLIDER,
    [ATSPI_ROLE_DIALOG] = ROLE_DIALOG,
    [ATSPI_ROLE_DOCUMENT_EMAIL] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DOCUMENT_FRAME] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DOCUMENT_PRESENTATION] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DOCUMENT_SPREADSHEET] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DOCUMENT_TEXT] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DOCUMENT_WEB] = ROLE_DOCUMENT,
    [ATSPI_ROLE_DRAWING_AREA] = ROLE_CANVAS,
    [ATSPI_ROLE_EDITBAR] = ROLE_EDIT,
    [ATSPI_ROLE_ENTRY] = ROLE_EDIT,
    [ATSPI_ROLE_HEADING] = ROLE_HEADING,
    [ATSPI_ROLE_ICON] = ROLE_IMAGE,
    [ATSPI_ROLE_IMAGE] = ROLE_IMAGE,
    [ATSPI_ROLE_LABEL] = ROLE_TEXT,
    [ATSPI_ROLE_LEVEL_BAR] = ROLE_PROGRESS,
    [ATSPI_ROLE_LINK] = ROLE_LINK,
    [ATSPI_ROLE_LIST] = ROLE_LIST,
    [ATSPI_ROLE_LIST_BOX] = ROLE_LIST,
    [ATSPI_ROLE_LIST_ITEM] = ROLE_LISTITEM,
    [ATSPI_ROLE_MENU] = ROLE_MENU,
    [ATSPI_ROLE_MENU_BAR] = ROLE_MENUBAR,
    [ATSPI_ROLE_MENU_ITEM] = ROLE_MENUITEM,
    [ATSPI_ROLE_PAGE_TAB] = ROLE_TAB,
    [ATSPI_ROLE_PAGE_TAB_LIST] = ROLE_TABS,
    [ATSPI_ROLE_PASSWORD_TEXT] = ROLE_EDIT,
    [ATSPI_ROLE_POPUP_MENU] = ROLE_MENU,
    [ATSPI_ROLE_PROGRESS_BAR] = ROLE_PROGRESS,
    [ATSPI_ROLE_PUSH_BUTTON] = ROLE_BUTTON,
    [ATSPI_ROLE_PUSH_BUTTON_MENU] = ROLE_BUTTON,
    [ATSPI_ROLE_RADIO_BUTTON] = ROLE_RADIO,
    [ATSPI_ROLE_RADIO_MENU_ITEM] = ROLE_MENUITEM,
    [ATSPI_ROLE_ROW_HEADER] = ROLE_HEADER,
    [ATSPI_ROLE_SCROLL_BAR] = ROLE_SCROLLBAR,
    [ATSPI_ROLE_SEPARATOR] = ROLE_SEPARATOR,
    [ATSPI_ROLE_SLIDER] = ROLE_SLIDER,
    [ATSPI_ROLE_SPIN_BUTTON] = ROLE_SPINNER,
    [ATSPI_ROLE_STATIC] = ROLE_TEXT,
    [ATSPI_ROLE_STATUS_BAR] = ROLE_STATUSBAR,
    [ATSPI_ROLE_TABLE] = ROLE_TABLE,
    [ATSPI_ROLE_TABLE_CELL] = ROLE_CELL,
    [ATSPI_ROLE_TABLE_COLUMN_HEADER] = ROLE_HEADER,
    [ATSPI_ROLE_TABLE_ROW] = ROLE_ROW,
    [ATSPI_ROLE_TABLE_ROW_HEADER] = ROLE_HEADER,
    [ATSPI_ROLE_TERMINAL] = ROLE_TERMINAL,
    [ATSPI_ROLE_TEXT] = ROLE_EDIT,
    [ATSPI_ROLE_TOGGLE_BUTTON] = ROLE_BUTTON,
    [ATSPI_ROLE_TOOL_BAR] = ROLE_TOOLBAR,
    [ATSPI_ROLE_TOOL_TIP] = ROLE_TOOLTIP,
    [ATSPI_ROLE_TREE] = ROLE_TREE,
    [ATSPI_ROLE_TREE_ITEM] = ROLE_TREEITEM,
    [ATSPI_ROLE_TREE_TABLE] = ROLE_TREE,
    [SWITCH_ROLE] = ROLE_CHECKBOX,
};

static enum role role_of(const struct element *element, uint32_t role, uint64_t states) {
    enum role above = element->parent ? element->parent->role : ROLE_GROUP;
    // GTK 3 makes one object of an item and the menu that it opens.
    if (role == ATSPI_ROLE_MENU && atspi_has(states, ATSPI_STATE_SELECTABLE) &&
        above != ROLE_COMBOBOX && above != ROLE_WINDOW)
        return ROLE_MENUITEM;
    if (role == ATSPI_ROLE_PARAGRAPH && atspi_has(states, ATSPI_STATE_EDITABLE) &&
        atspi_has(states, ATSPI_STATE_FOCUSABLE))
        return ROLE_EDIT;
    return role < COUNT_OF(ROLES) ? ROLES[role] : ROLE_GROUP;
}

static unsigned states_of(enum role mapped, uint32_t role, uint64_t states) {
    bool textual = mapped == ROLE_EDIT || mapped == ROLE_SPINNER;
    bool editable =
        atspi_has(states, ATSPI_STATE_EDITABLE) && !atspi_has(states, ATSPI_STATE_READ_ONLY);
    bool enabled =
        atspi_has(states, ATSPI_STATE_SENSITIVE) || atspi_has(states, ATSPI_STATE_ENABLED);
    bool pressed = mapped == ROLE_BUTTON && atspi_has(states, ATSPI_STATE_PRESSED);
    bool expanded = atspi_has(states, ATSPI_STATE_EXPANDED);
    bool clips = role == ATSPI_ROLE_SCROLL_PANE || role == ATSPI_ROLE_VIEWPORT ||
                 role == ATSPI_ROLE_DOCUMENT_WEB;
    return (atspi_has(states, ATSPI_STATE_FOCUSED) ? STATE_FOCUSED : 0) |
           (atspi_has(states, ATSPI_STATE_CHECKED) || pressed ? STATE_CHECKED : 0) |
           (atspi_has(states, ATSPI_STATE_SELECTED) ? STATE_SELECTED : 0) |
           (expanded ? STATE_EXPANDED : 0) |
           (!expanded && atspi_has(states, ATSPI_STATE_EXPANDABLE) ? STATE_COLLAPSED : 0) |
           (enabled ? 0 : STATE_DISABLED) | (textual && !editable ? STATE_READONLY : 0) |
           (role == ATSPI_ROLE_PASSWORD_TEXT ? STATE_PASSWORD : 0) |
           (editable ? STATE_EDITABLE : 0) | (clips ? STATE_CLIPS : 0);
}

// Inferred, since asking each element would add a fifth to the time of a read.
static unsigned actions_of(const struct element *element, uint64_t states) {
    enum role role = element->role;
    bool pressable = role == ROLE_BUTTON || role == ROLE_LINK || role == ROLE_MENUITEM;
    bool selectable =
        role == ROLE_RADIO || role == ROLE_TAB ||
        (atspi_has(states, ATSPI_STATE_SELECTABLE) &&
         (role == ROLE_LISTITEM || role == ROLE_TREEITEM || role == ROLE_CELL || role == ROLE_ROW));
    return (pressable ? DO_INVOKE : 0) | (role == ROLE_CHECKBOX ? DO_TOGGLE : 0) |
           (selectable ? DO_SELECT : 0) | (element->states & STATE_COLLAPSED ? DO_EXPAND : 0) |
           (element->states & STATE_EXPANDED ? DO_COLLAPSE : 0) |
           (atspi_has(states, ATSPI_STATE_FOCUSABLE) ? DO_FOCUS : 0);
}

void atspi_classify(struct element *element, uint32_t role, uint64_t states) {
    element->role = role_of(element, role, states);
    element->states = states_of(element->role, role, states);
    element->actions = actions_of(element, states);
}
