#include "desktop/linux/atspi/glance.h"

#include "base/text.h"

// A cell of which only the name is asked at first: one call, where reading it takes five.
struct glance {
    struct node *table;
    const char *path;
    bool is_part;
};

static void on_glanced_children(void *context, DBusMessageIter *reply);

static void on_glanced_name(void *context, DBusMessageIter *reply) {
    struct glance *glance = context;
    struct walk *walk = glance->table->walk;
    const char *name = reply_string(reply);
    if (!*name && !glance->is_part) {
        batch_add(&walk->batch, on_glanced_children, glance, glance->path, "Accessible.GetChildren",
                  "");
    } else if (*name && (!walk->sought || text_contains_nocase(name, walk->sought))) {
        // The whole name is always worth having, however many others merely contain it.
        if (walk->wanted_rows == 0 && !(walk->sought && text_equal_nocase(name, walk->sought)))
            return;
        walk->wanted_rows -= walk->wanted_rows > 0;
        struct node *cell = walk_add_node(walk, glance->table);
        cell->sought = true;
        walk_visit(cell, glance->path);
    }
}

static void on_glanced_children(void *context, DBusMessageIter *reply) {
    const struct glance *parent = context;
    struct walk *walk = parent->table->walk;
    size_t left = walk->sought ? SIZE_MAX : walk->wanted_rows;
    DBusMessageIter children;
    for (bool any = reply_enter(reply, &children); any && reply_has_more(&children); left--) {
        const char *path = reply_object(&children, walk->view.app->name);
        if (left == 0) {
            walk->truncated = "elements";
            break;
        }
        if (!path)
            continue;
        struct glance *glance = arena_alloc(&walk->batch.arena, sizeof *glance);
        *glance = (struct glance){parent->table, arena_strdup(&walk->batch.arena, path),
                                  parent->path != NULL};
        batch_add(&walk->batch, on_glanced_name, glance, path, "Accessible:Name", "");
    }
}

bool glance_through(struct node *table, struct error *error) {
    batch_add(&table->walk->batch, on_glanced_children, &(struct glance){table}, table->path,
              "Accessible.GetChildren", "");
    return walk_run(table->walk, error);
}
