#include "desktop/linux/atspi/reveal.h"

#include <atspi/atspi-constants.h>
#include <math.h>

enum { CLIMB_LIMIT = 32, PANE_CHILD_LIMIT = 4 };

struct search {
    struct arena *arena;
    const struct view *view;
    struct error *error;
};

static DBusMessageIter *ask(const struct search *search, const char *path, const char *member,
                            const char *types, int argument) {
    return rpc_call(search->view->app->peer, search->error, path, member, types, argument);
}

static const char *ask_object(const struct search *search, const char *path, const char *member,
                              const char *types, int argument) {
    const char *found =
        reply_object(ask(search, path, member, types, argument), search->view->app->name);
    return found ? arena_strdup(search->arena, found) : NULL;
}

static int64_t role_of(const struct search *search, const char *path) {
    return reply_integer(ask(search, path, "Accessible.GetRole", "", 0), -1);
}

static struct rect bounds_of(const struct search *search, const char *path) {
    return view_read_extents(
        search->view, ask(search, path, "Component.GetExtents", "u", search->view->coordinates));
}

static const char *vertical_bar_in(const struct search *search, const char *pane) {
    const char *child;
    for (int i = 0; i < PANE_CHILD_LIMIT &&
                    (child = ask_object(search, pane, "Accessible.GetChildAtIndex", "i", i));
         i++)
        if (role_of(search, child) == ATSPI_ROLE_SCROLL_BAR &&
            atspi_has(atspi_read_states(ask(search, child, "Accessible.GetState", "", 0)),
                      ATSPI_STATE_VERTICAL))
            return child;
    return NULL;
}

// How far down its table a cell is, from 0 to 1: one that is out of sight has no position.
static double depth_in_table(const struct search *search, const char *table, const char *cell) {
    int index = (int)reply_integer(ask(search, cell, "Accessible.GetIndexInParent", "", 0), 0);
    double row = (double)reply_integer(ask(search, table, "Table.GetRowAtIndex", "i", index), 0);
    return row / fmax(1, (double)reply_integer(ask(search, table, "Table:NRows", "", 0), 1) - 1);
}

enum delivery reveal_by_scroll_bar(struct arena *arena, const struct target *target,
                                   struct error *error) {
    struct search search = {arena, &target->view, error};
    const char *path = target->path, *bar = NULL;
    double depth = NAN;
    for (int step = 0; step < CLIMB_LIMIT && path && !bar; step++) {
        const char *parent = ask_object(&search, path, "Accessible:Parent", "", 0);
        int64_t role = parent ? role_of(&search, parent) : -1;
        if (role == ATSPI_ROLE_TABLE || role == ATSPI_ROLE_TREE_TABLE)
            depth = depth_in_table(&search, parent, path);
        bar = role == ATSPI_ROLE_SCROLL_PANE ? vertical_bar_in(&search, parent) : NULL;
        path = parent;
    }
    struct rect bounds = bounds_of(&search, target->path);
    if (!bar || (isnan(depth) && rect_is_empty(bounds))) {
        error_set(error, ERR_UNSUPPORTED, "the element cannot be scrolled into view");
        return NOT_DELIVERED;
    }
    double most = reply_double(ask(&search, bar, "Value:MaximumValue", "", 0), 0),
           position = depth * most;
    if (isnan(depth))
        position =
            reply_double(ask(&search, bar, "Value:CurrentValue", "", 0), 0) +
            (rect_centre(bounds).y - rect_centre(bounds_of(&search, path)).y) / target->view.scale;
    return rpc_call(target->view.app->peer, error, bar, DBUS_INTERFACE_PROPERTIES ".Set", "ssV",
                    "org.a11y.atspi.Value", "CurrentValue", fmax(0, fmin(position, most)))
               ? DELIVERED
               : MAYBE_DELIVERED;
}
