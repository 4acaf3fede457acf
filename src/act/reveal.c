#include "act/reveal.h"

#include <stdlib.h>

#include "act/wheel.h"
#include "desktop/desktop.h"
#include "gate/element_check.h"
#include "gate/send.h"
#include "gate/window_check.h"
#include "observe/settle.h"

enum { ROWS_A_NOTCH = 3 };

// The nearest of its ancestors that is on screen, if that is a list.
static const struct line *list_around(const struct listing *listing, const char *key) {
    const struct line *line = listing_by_key(listing, key);
    for (int depth = line ? line->depth : 0; line && line > listing->lines;) {
        if ((--line)->depth >= depth)
            continue;
        depth = line->depth;
        enum role role = line->element.role;
        if (!rect_is_empty(line->visible))
            return role == ROLE_LIST || role == ROLE_TREE || role == ROLE_TABLE ? line : NULL;
    }
    return NULL;
}

static bool let_it_scroll(struct gate *gate) {
    unsigned changes = 0;
    return settle(&gate->scene, SETTLE_PIXELS, &changes, gate->error);
}

static bool turn(struct gate *gate, const struct line *list, struct point notches) {
    const struct window *surface = scene_member(&gate->scene, list->surface);
    if (!surface)
        return FAIL(gate->error, ERR_ELEMENT_CHANGED, "the window that held it has closed");
    struct point at = rect_centre(list->visible);
    struct aim aim = {.spot = {{surface->handle, surface->kind, surface->bounds},
                               {at.x - surface->bounds.x, at.y - surface->bounds.y}}};
    return wheel_turn(gate, &aim, (struct point){notches.x * WHEEL_NOTCH, notches.y * WHEEL_NOTCH},
                      &(struct effect){0}) &&
           let_it_scroll(gate);
}

static int notches_for(int distance, int row) {
    int notches = distance / (row * ROWS_A_NOTCH);
    return notches ? notches : distance < 0 ? -1 : 1;
}

// For a toolkit that cannot be asked to: until it shows, or gets no nearer.
static bool reveal_by_wheel(struct gate *gate, const struct aim *aim) {
    struct element now = aim->now.element;
    struct scene_tree tree;
    if (rect_is_empty(now.unseen_bounds))
        return true;
    if (!scene_tree_search(gate->call, &gate->scene, aim->now.label, SOUGHT_ROWS, &tree,
                           gate->error))
        return false;
    const struct line *list = list_around(&tree.listing, now.key);
    for (int least = INT32_MAX; list && !rect_is_empty(now.unseen_bounds);) {
        struct rect view = list->visible, row = now.unseen_bounds;
        struct point to = rect_centre(row), from = rect_centre(view);
        bool sideways = to.y >= view.y && to.y < view.y + view.height;
        int distance = sideways ? to.x - from.x : to.y - from.y;
        if (abs(distance) >= least)
            break;
        least = abs(distance);
        struct point notches = sideways ? (struct point){notches_for(distance, row.width), 0}
                                        : (struct point){0, notches_for(distance, row.height)};
        if (!turn(gate, list, notches) ||
            !desktop->a11y.read_element(&gate->call->arena, scene_window_of(&gate->scene, &now),
                                        &aim->now.element, &now, gate->error))
            return false;
    }
    return true;
}

bool reveal(struct gate *gate, struct aim *aim) {
    if (!check_window(gate) || !check_element(gate, aim))
        return false;
    if (!rect_is_empty(aim->now.visible))
        return true;
    if (gate_send(gate, &(struct input){INPUT_PERFORM, aim, .action = DO_SCROLL_INTO_VIEW}) !=
        NOT_DELIVERED)
        return let_it_scroll(gate);
    return gate->error->code == ERR_UNSUPPORTED && reveal_by_wheel(gate, aim);
}
