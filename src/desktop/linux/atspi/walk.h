// Reading elements and their descendants, with the calls for all of them in flight together.
#pragma once

#include "desktop/accessibility.h"
#include "desktop/linux/atspi/view.h"

enum walk_scope {
    WALK_SHOWING,
    WALK_REACHABLE, // also what is scrolled out, on another tab or in a closed menu
    WALK_ALL,       // hidden descendants too
    WALK_SINGLE,    // only the descendants that lend the element a name or value
};

struct node {
    struct element element;
    struct walk *walk;
    const char *path;
    uint32_t role;
    uint64_t states;
    int depth;
    // Its descendants outside this are scrolled out of sight; empty if nothing clips them.
    struct rect clip;
    // What has to be added to the position that it reports.
    struct point shift;
    // Dropped when the walk ends unless this is set.
    bool kept;
    bool showing, popover;
    // A row of a long list that was picked out by its name.
    bool sought;
    uint32_t child_count;
    struct node *next_table;
};

struct walk {
    struct arena *arena;
    struct view view;
    window_handle window;
    enum walk_scope scope;
    // What cannot have the focus may be left out.
    bool focus_only;
    // For WALK_REACHABLE: what to look for in long lists, and how many more rows are wanted.
    const char *sought;
    size_t wanted_rows;
    struct batch batch;
    int64_t deadline;
    size_t kept;
    const char *truncated;
    // Tables too large to list, whose cells are looked up by position after the rest.
    struct node *tables;
};

// Reads the element at `path`. Sets `walk->truncated`; the caller sets all above `batch`.
struct element *walk_read(struct walk *walk, const char *path, struct error *error);

// Reads a whole window. The caller sets the arena, the scope and what is sought.
bool walk_window(struct walk *walk, const struct window *window, struct a11y_tree *tree,
                 struct error *error);

// For table.c: a child whose place is settled now and which is read once `path` is known.
struct node *walk_add_node(struct walk *walk, struct node *parent);
void walk_visit(struct node *node, const char *path);
// Runs what has been asked so far. False if the walk cannot go on.
bool walk_run(struct walk *walk, struct error *error);
