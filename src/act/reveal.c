#include "act/reveal.h"

#include <stdlib.h>

#include "act/pipeline.h"
#include "act/pointer.h"
#include "desktop/desktop.h"
enum { SOUGHT_ROWS = 20, ROWS_A_NOTCH = 3 };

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

// A scroll of its own, so that it passes every check that one would.
static bool turn(struct action *action, const struct line *list, struct point notches) {
    const struct window *surface = scene_member(&action->scene, list->surface);
    if (!surface)
        return FAIL(action->error, ERR_ELEMENT_CHANGED, "the window that held it has closed");
    struct point at = rect_centre(list->visible);
    struct request request = {.verb = VERB_SCROLL,
                              .scroll_x = {true, notches.x * WHEEL_NOTCH},
                              .scroll_y = {true, notches.y * WHEEL_NOTCH}};
    struct action scroll = {action->call,
                            &request,
                            action->basis,
                            &(struct effect){0},
                            action->error,
                            .layout = action->layout,
                            .needs = NEEDS_POINTER,
                            .spot = {{surface->handle, surface->kind, surface->bounds},
                                     {at.x - surface->bounds.x, at.y - surface->bounds.y}},
                            .scene = action->scene,
                            .sent = action->sent};
    unsigned changes = 0;
    bool turned = pipeline_perform(&scroll, SETTLE_PIXELS, &changes);
    action->scene = scroll.scene;
    action->sent = scroll.sent;
    action->effect->via = scroll.effect->via;
    return turned;
}

static int notches_for(int distance, int row) {
    int notches = distance / (row * ROWS_A_NOTCH);
    return notches ? notches : distance < 0 ? -1 : 1;
}

bool reveal_by_wheel(struct action *action) {
    struct element now = action->now.element;
    struct scene_tree tree;
    if (rect_is_empty(now.unseen_bounds))
        return true;
    if (!scene_tree_search(action->call, &action->scene, action->now.label, SOUGHT_ROWS, &tree,
                           action->error))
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
        if (!turn(action, list, notches) ||
            !desktop->a11y.read_element(&action->call->arena, action_window_of(action, &now),
                                        &action->now.element, &now, action->error))
            return false;
    }
    return true;
}
