// Reading a range of a table by position.
#include "desktop/linux/seam.h"

#include "base/clock.h"
#include "desktop/linux/atspi/target.h"

enum { READ_MS = 10000 };

struct cell {
    struct rpc_queue *queue;
    struct arena *arena;
    const char *path, **text;
};

// A cell that GTK draws in several parts keeps its text in them.
static void on_part_name(void *context, DBusMessageIter *reply) {
    struct cell *cell = context;
    const char *name = reply_string(reply);
    if (*name)
        *cell->text = *cell->text ? arena_printf(cell->arena, "%s %s", *cell->text, name)
                                  : arena_strdup(cell->arena, name);
}

static void on_parts(void *context, DBusMessageIter *reply) {
    struct cell *cell = context;
    DBusMessageIter parts;
    for (bool any = reply_enter(reply, &parts); any && reply_has_more(&parts);) {
        const char *path = reply_object(&parts, cell->queue->peer.name);
        if (path)
            rpc_add(cell->queue, on_part_name, cell, path, "Accessible:Name", "");
    }
}

static void on_name(void *context, DBusMessageIter *reply) {
    struct cell *cell = context;
    on_part_name(cell, reply);
    if (!*cell->text)
        rpc_add(cell->queue, on_parts, cell, cell->path, "Accessible.GetChildren", "");
}

static void on_cell(void *context, DBusMessageIter *reply) {
    struct cell *cell = context;
    const char *path = reply_object(reply, cell->queue->peer.name);
    if (!path)
        return;
    cell->path = arena_strdup(&cell->queue->arena, path);
    rpc_add(cell->queue, on_name, cell, path, "Accessible:Name", "");
}

// A spreadsheet's cell is named for its position.
static void on_sheet_cell(void *context, DBusMessageIter *reply) {
    struct cell *cell = context;
    const char *path = reply_object(reply, cell->queue->peer.name);
    if (path)
        rpc_add(cell->queue, on_part_name, cell, path, "Text.GetText", "ii", 0, -1);
}

bool atspi_read_cells(struct arena *arena, const struct window *window, const struct element *table,
                      struct rect range, struct a11y_cells *cells, struct error *error) {
    struct target target;
    if (!target_find(arena, window, table, &target, error))
        return false;
    if (!target.has_table)
        return FAIL(error, ERR_UNSUPPORTED, "the element cannot be read by row and column");
    struct peer peer = target.view.app->peer;
    *cells = (struct a11y_cells){0};
    cells->rows = (int)reply_integer(rpc_call(peer, error, target.path, "Table:NRows", ""), 0);
    cells->columns =
        (int)reply_integer(rpc_call(peer, error, target.path, "Table:NColumns", ""), 0);
    range = cells->range = rect_intersect(range, (struct rect){0, 0, cells->columns, cells->rows});
    size_t count = (size_t)range.width * range.height;
    cells->texts = (const char **)arena_alloc(arena, count * sizeof *cells->texts);

    struct rpc_queue queue = {.peer = peer};
    struct cell *pending = arena_alloc(&queue.arena, count * sizeof *pending);
    reply_handler *handler = target_is_sheet(&target) ? on_sheet_cell : on_cell;
    for (size_t i = 0; i < count; i++) {
        pending[i] = (struct cell){&queue, arena, NULL, &cells->texts[i]};
        rpc_add(&queue, handler, &pending[i], target.path, "Table.GetAccessibleAt", "ii",
                range.y + (int)(i / range.width), range.x + (int)(i % range.width));
    }
    bool read = rpc_run(&queue, clock_now() + READ_MS, error);
    rpc_finish(&queue);
    return read;
}
