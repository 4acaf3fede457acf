#include "desktop/win32/a11y/stacking.h"

#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/key.h"

// Bounds a walk over siblings, whose order another process may be changing.
enum { SIBLING_LIMIT = A11Y_ELEMENT_LIMIT };

static bool lies_at(HWND control, struct point point) {
    return (native_style(control) & WS_VISIBLE) && rect_contains(control_bounds(control), point);
}

// A press passes through labels, group boxes and disabled controls.
static bool takes_press(struct job *job, HWND control) {
    struct client_area area = control_client_area(control);
    struct rect at =
        control_map_rect((struct rect){job->point.x, job->point.y}, area.real, area.seen);
    return IsWindowEnabled(control) &&
           control_send(job, control, WM_NCHITTEST, 0, MAKELPARAM(at.x, at.y)) != HTTRANSPARENT;
}

// The child that takes the press, or NULL. Sets `*contested` if it has a sibling at the point.
static HWND top_child(struct job *job, HWND parent, bool *contested) {
    HWND top = NULL, child = GetWindow(parent, GW_CHILD);
    int count = 0;
    for (int i = 0; child && i < SIBLING_LIMIT; i++, child = GetWindow(child, GW_HWNDNEXT)) {
        if (!lies_at(child, job->point))
            continue;
        count++;
        if (!top && takes_press(job, child))
            top = child;
    }
    *contested |= top && count > 1;
    return top;
}

bool stacking_hit_test(struct job *job) {
    bool contested = false;
    HWND control = job->window;
    for (int depth = 0; depth < A11Y_DEPTH_LIMIT; depth++) {
        HWND child = top_child(job, control, &contested);
        if (!child)
            break;
        control = child;
    }
    if (!contested)
        return true;
    job->search.area = (struct rect){job->point.x, job->point.y, 1, 1};
    if (!job_read_tree_again(job))
        return false;
    struct element *own = job->tree.root;
    while ((own = element_following(own, job->tree.root)) && key_control(own->key) != control)
        continue;
    job->element = own;
    for (struct element *at = own; at; at = element_following(at, own))
        if (at->role != ROLE_GROUP && rect_contains(at->bounds, job->point))
            job->element = at;
    return true;
}
