#include "desktop/linux/atspi/key.h"

#include <stdlib.h>
#include <string.h>

static void on_place(void *context, DBusMessageIter *reply) {
    struct node *cell = context;
    int64_t index = reply_integer(reply, -1);
    if (index >= 0)
        cell->element.key = arena_printf(cell->walk->arena, "%s #%d",
                                         ((struct node *)cell->element.parent)->path, (int)index);
}

void key_ask(struct node *node) {
    // Qt makes a new object each time that it is asked for a cell of a tree.
    const struct element *parent = node->element.parent;
    if (node->walk->view.app->toolkit == TOOLKIT_QT && parent && parent->role == ROLE_TREE)
        rpc_add(&node->walk->queue, on_place, node, node->path, "Accessible.GetIndexInParent", "");
}

const char *key_resolve(struct arena *arena, const struct view *view, const char *key,
                        struct error *error) {
    char *position = strchr(key, ' ');
    if (!position)
        return key;
    const char *table = arena_strndup(arena, key, (size_t)(position - key));
    bool is_child = position[1] == '#';
    int first = (int)strtol(position + 1 + is_child, &position, 10),
        second = (int)strtol(position, NULL, 10);
    error_set(error, ERR_ELEMENT_CHANGED, "the cell no longer exists");
    const char *path = reply_object(
        is_child
            ? rpc_call(view->app->peer, error, table, "Accessible.GetChildAtIndex", "i", first)
            : rpc_call(view->app->peer, error, table, "Table.GetAccessibleAt", "ii", first, second),
        view->app->name);
    return path ? arena_strdup(arena, path) : NULL;
}
