#include "desktop/linux/atspi/walk.h"

#include <atspi/atspi-constants.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "desktop/accessibility.h"
#include "desktop/linux/atspi/details.h"
#include "desktop/linux/atspi/roles.h"
#include "desktop/linux/atspi/table.h"

enum {
    WALK_MS = 4000,
    // A table with more cells than this is read by position.
    LISTED_CELLS = 100,
    // Even listing this many children can stall an application.
    LISTED_CHILDREN = 20000,
    LENDER_DEPTH = 3,
    REORDERED_CHILDREN = 200,
};

static void ask(struct node *node, reply_handler *handler, const char *member) {
    batch_add(&node->walk->batch, handler, node, node->path, member, "");
}

static void on_children(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    DBusMessageIter children;
    for (bool any = reply_enter(reply, &children); any && reply_has_more(&children);) {
        const char *path = reply_object(&children, node->walk->view.app->name);
        if (path)
            walk_visit(walk_add_node(node->walk, node), path);
    }
    if (!node->element.first_child && node->role == ATSPI_ROLE_PARAGRAPH &&
        node->element.role == ROLE_GROUP)
        details_ask_text(node);
}

static void on_long_list_interfaces(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    if (reply_lists(reply, "org.a11y.atspi.Table")) {
        node->next_table = node->walk->tables;
        node->walk->tables = node;
    } else if (node->child_count <= LISTED_CHILDREN) {
        ask(node, on_children, "Accessible.GetChildren");
    } else {
        node->walk->truncated = "elements";
    }
}

static void on_child_count(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    // A spreadsheet's count can overflow.
    node->child_count = (uint32_t)reply_integer(reply, 0);
    // In a web page the children of a table are its rows, and far fewer than its cells.
    if (node->child_count <= LISTED_CELLS || node->walk->view.app->toolkit == TOOLKIT_CHROMIUM)
        ask(node, on_children, "Accessible.GetChildren");
    else
        ask(node, on_long_list_interfaces, "Accessible.GetInterfaces");
}

static bool is_leaf(const struct node *node) {
    enum role role = node->element.role;
    if (node->element.states & STATE_PASSWORD || role == ROLE_TERMINAL)
        return true;
    // GTK 4 hangs popovers and inner buttons under any widget.
    if (node->walk->view.app->toolkit == TOOLKIT_GTK4)
        return role == ROLE_TEXT || role == ROLE_SCROLLBAR;
    bool labelled = (role == ROLE_CHECKBOX || role == ROLE_RADIO || role == ROLE_TEXT ||
                     node->role == ATSPI_ROLE_PUSH_BUTTON || role == ROLE_CELL) &&
                    *node->element.name && node->walk->view.app->toolkit == TOOLKIT_GTK3;
    return labelled || role == ROLE_SCROLLBAR || role == ROLE_SLIDER || role == ROLE_PROGRESS ||
           role == ROLE_SEPARATOR;
}

static void descend(struct node *node) {
    struct walk *walk = node->walk;
    enum role role = node->element.role;
    bool listing = role == ROLE_TABLE || role == ROLE_TREE || role == ROLE_LIST ||
                   atspi_has(node->states, ATSPI_STATE_MANAGES_DESCENDANTS);
    if (is_leaf(node) || (walk->scope == WALK_SINGLE && (listing || node->depth >= LENDER_DEPTH)))
        return;
    if (node->depth >= A11Y_DEPTH_LIMIT)
        walk->truncated = "depth";
    else if (listing)
        ask(node, on_child_count, "Accessible:ChildCount");
    else
        ask(node, on_children, "Accessible.GetChildren");
}

static void on_role(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    node->role = (uint32_t)reply_integer(reply, ATSPI_ROLE_INVALID);
}

// GTK 4 calls an unnamed widget after its class, and every notebook tab "Tab".
static bool is_stand_in_name(const struct node *node, const char *name) {
    bool class = (strncmp(name, "Gtk", 3) == 0 || strncmp(name, "Adw", 3) == 0) && name[3] >= 'A' &&
                 name[3] <= 'Z' && !strchr(name, ' ');
    return (class && node->role != ATSPI_ROLE_LABEL) ||
           (node->role == ATSPI_ROLE_PAGE_TAB && strcmp(name, "Tab") == 0);
}

static void on_name(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    const char *name = reply_string(reply);
    bool gtk4 = node->walk->view.app->toolkit == TOOLKIT_GTK4;
    node->popover = gtk4 && (node->role == ATSPI_ROLE_MENU || text_ends_nocase(name, "Popover"));
    if (!gtk4 || !is_stand_in_name(node, name))
        node->element.name = arena_strdup(node->walk->arena, name);
}

static bool lies_in(struct rect inner, struct rect outer) {
    return rect_equal(rect_intersect(inner, outer), inner);
}

// LibreOffice places its own widgets as if the GTK menu bar above them were not there, and the GTK
// widgets among them correctly.
static void correct_position(struct node *node) {
    struct rect *bounds = &node->element.bounds;
    if (!node->element.parent || rect_is_empty(*bounds))
        return;
    struct rect holder = node->element.parent->bounds;
    if (node->role == ATSPI_ROLE_ROOT_PANE && bounds->width == holder.width &&
        bounds->height == holder.height)
        node->shift = (struct point){holder.x - bounds->x, holder.y - bounds->y};
    struct rect shifted = rect_offset(*bounds, node->shift.x, node->shift.y);
    if (node->walk->view.app->toolkit != TOOLKIT_GTK4 && lies_in(*bounds, holder) &&
        !lies_in(shifted, holder) && node->element.parent->role == ROLE_GROUP)
        node->shift = (struct point){0};
    else
        *bounds = shifted;
}

// GTK 4 places a popover, and all that is in it, as if it lay at its parent's corner.
static void correct_popover(struct node *node) {
    struct rect *bounds = &node->element.bounds, reported = *bounds;
    if (!view_locate_popup(&node->walk->view, bounds))
        *bounds = (struct rect){0};
    node->shift.x += bounds->x - reported.x;
    node->shift.y += bounds->y - reported.y;
    node->clip = (struct rect){0};
}

// The last of the three replies that every element needs. An application answers in order.
static void on_extents(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    struct walk *walk = node->walk;
    struct element *element = &node->element;
    element->bounds = view_read_extents(&walk->view, reply);
    correct_position(node);
    if (node->popover && !rect_is_empty(element->bounds))
        correct_popover(node);
    atspi_classify(element, node->role, node->states);
    if (walk->view.app->toolkit == TOOLKIT_GTK4 && element->parent)
        element->states |= element->parent->states & STATE_DISABLED;
    if (element->role == ROLE_MENU || element->role == ROLE_MENUITEM)
        node->clip = (struct rect){0};

    bool scrolled_out = !rect_is_empty(node->clip) && !rect_is_empty(element->bounds) &&
                        !rect_overlaps(node->clip, element->bounds);
    // GTK 4 calls every page of a stack visible, and LibreOffice a menu bar that it does not draw,
    // but they give them no size.
    bool unplaced = (walk->view.app->toolkit == TOOLKIT_GTK4 || element->role == ROLE_MENUBAR) &&
                    reply && rect_is_empty(element->bounds);
    bool wanted = walk->scope == WALK_ALL || node->depth == 0 || element->states & STATE_FOCUSED;
    scrolled_out &= walk->scope != WALK_REACHABLE;
    if (node->role == ATSPI_ROLE_INVALID || (!wanted && (scrolled_out || unplaced)))
        return;
    if (walk->kept >= A11Y_ELEMENT_LIMIT && !(element->states & STATE_FOCUSED)) {
        walk->truncated = "elements";
        return;
    }
    node->kept = true;
    walk->kept++;
    if (element->states & STATE_CLIPS)
        node->clip = rect_is_empty(node->clip) ? element->bounds
                                               : rect_intersect(node->clip, element->bounds);
    if (!walk->focus_only || element->states & STATE_FOCUSED)
        details_ask(node);
    table_ask_key(node);
    descend(node);
}

// Other toolkits call a closed menu's items visible, and their hidden ones not.
static bool is_reachable(const struct node *node) {
    enum role above = node->element.parent->role;
    return atspi_has(node->states, ATSPI_STATE_VISIBLE) || node->sought ||
           (node->walk->view.app->toolkit == TOOLKIT_QT &&
            (above == ROLE_MENU || above == ROLE_MENUITEM));
}

static void on_states(void *context, DBusMessageIter *reply) {
    struct node *node = context;
    struct walk *walk = node->walk;
    node->states = atspi_read_states(reply);
    node->showing = view_is_showing(&walk->view, node->states);
    bool wanted = walk->scope == WALK_ALL || node->depth == 0 ||
                  atspi_has(node->states, ATSPI_STATE_FOCUSED) ||
                  (walk->scope == WALK_REACHABLE && is_reachable(node));
    if (!reply || atspi_has(node->states, ATSPI_STATE_DEFUNCT) || !(node->showing || wanted))
        return;
    ask(node, on_role, "Accessible.GetRole");
    ask(node, on_name, "Accessible:Name");
    batch_add(&walk->batch, on_extents, node, node->path, "Component.GetExtents", "u",
              walk->view.coordinates);
}

struct node *walk_add_node(struct walk *walk, struct node *parent) {
    struct node *node = arena_alloc(walk->arena, sizeof *node);
    node->walk = walk;
    node->element = (struct element){.window = walk->window, .name = ""};
    if (parent) {
        node->depth = parent->depth + 1;
        node->clip = parent->clip;
        node->shift = parent->shift;
        element_append(&parent->element, &node->element);
    }
    return node;
}

void walk_visit(struct node *node, const char *path) {
    node->path = arena_strdup(node->walk->arena, path);
    if (!node->element.key)
        node->element.key = node->path;
    ask(node, on_states, "Accessible.GetState");
}

bool walk_run(struct walk *walk, struct error *error) {
    if (batch_run(&walk->batch, walk->deadline, error))
        return true;
    if (!clock_left(walk->deadline))
        walk->truncated = "time";
    return false;
}

static bool reads_before(struct rect a, struct rect b) {
    if (rect_is_empty(a) || rect_is_empty(b) || rect_overlaps(a, b))
        return false;
    bool same_row = a.y < b.y + b.height && b.y < a.y + a.height;
    return same_row ? a.x < b.x : a.y < b.y;
}

// Toolkits list a container's children in the order they were added, or its reverse.
static void insert_in_reading_order(struct element *parent, struct element *child) {
    struct element **place = &parent->first_child;
    while (*place && !reads_before(child->bounds, (*place)->bounds))
        place = &(*place)->next;
    child->next = *place;
    *place = child;
    if (!child->next)
        parent->last_child = child;
}

static void tidy(struct element *root, bool reorder) {
    for (struct element *at = root; at; at = element_following(at, root)) {
        struct element *child = at->first_child;
        at->first_child = at->last_child = NULL;
        int count = 0;
        for (struct element *next; child; child = next) {
            next = child->next;
            if (!((struct node *)child)->kept)
                continue;
            if (reorder && at->role == ROLE_GROUP && ++count <= REORDERED_CHILDREN)
                insert_in_reading_order(at, child);
            else
                element_append(at, child);
        }
        // A hidden element keeps the bounds that it last had, where something else is now.
        if (!((struct node *)at)->showing) {
            at->unseen_bounds = at->bounds;
            at->bounds = (struct rect){0};
        }
    }
}

struct element *walk_read(struct walk *walk, const char *path, struct error *error) {
    walk->batch = (struct batch){.peer = walk->view.app->peer};
    walk->deadline = clock_now() + WALK_MS;
    struct node *root = walk_add_node(walk, NULL);
    walk_visit(root, path);
    bool complete = walk_run(walk, error);
    while (complete && walk->tables) {
        struct node *table = walk->tables;
        walk->tables = table->next_table;
        complete = walk->scope == WALK_REACHABLE ? table_search(table, error)
                                                 : table_read_visible(table, error);
    }
    batch_finish(&walk->batch);
    if (!complete && clock_left(walk->deadline))
        return NULL;
    if (!root->kept) {
        error_set(error, ERR_ELEMENT_CHANGED, "the element no longer exists");
        return NULL;
    }
    tidy(&root->element, walk->view.app->toolkit != TOOLKIT_CHROMIUM);
    return &root->element;
}
