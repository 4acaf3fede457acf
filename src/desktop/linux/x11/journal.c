// The journal is a property of the root window, which outlives its writer. A selection of the same
// name does not, and so shows whether the writer lives.
#include "desktop/linux/x11/journal.h"

#include <string.h>

#include "base/clock.h"
#include "desktop/linux/x11/selection.h"

struct journal journal;

void journal_open(void) {
    xcb_set_selection_owner(x11.connection, x11.hidden, x11.atoms[ATOM_DESKHAND_JOURNAL],
                            XCB_CURRENT_TIME);
    journal_write();
}

void journal_write(void) {
    xcb_change_property(x11.connection, XCB_PROP_MODE_REPLACE, x11.root,
                        x11.atoms[ATOM_DESKHAND_JOURNAL], XCB_ATOM_CARDINAL, 8, sizeof journal,
                        &journal);
}

void journal_close(void) {
    xcb_delete_property(x11.connection, x11.root, x11.atoms[ATOM_DESKHAND_JOURNAL]);
}

bool journal_read_abandoned(struct journal *left, int64_t deadline) {
    xcb_atom_t name = x11.atoms[ATOM_DESKHAND_JOURNAL];
    for (; selection_owner(name); clock_sleep(2))
        if (!clock_left(deadline))
            return false;
    struct arena arena = {0};
    struct property written = x11_property(&arena, x11.root, name);
    bool found = written.size == sizeof *left;
    if (found)
        memcpy(left, written.text, sizeof *left);
    arena_finish(&arena);
    return found;
}
