#include "desktop/linux/x11/redirect.h"

#include <stdlib.h>
#include <string.h>
#include <xcb/composite.h>
#include <xcb/damage.h>

#include "base/clock.h"
#include "base/memory.h"
#include "desktop/linux/x11/ping.h"

enum { KEPT_LIMIT = 16, FAMILY_DEPTH = 4, REPAINT_WAIT_MS = 1000, REPAINT_QUIET_MS = 60 };
enum { UNCOVER_WAIT_MS = 250, NEUTRAL_GREY = 0x808080 };

// Most recently used first.
static struct kept {
    xcb_window_t window;
    int width, height;
} kept[KEPT_LIMIT];

static void select_family(xcb_connection_t *c, xcb_window_t window, uint32_t mask, int depth) {
    x11_select_events(c, window, mask);
    xcb_query_tree_reply_t *tree =
        depth > 0 ? xcb_query_tree_reply(c, xcb_query_tree(c, window), NULL) : NULL;
    for (int i = 0; tree && i < tree->children_len; i++)
        select_family(c, xcb_query_tree_children(tree)[i], mask, depth - 1);
    free(tree);
}

// What was exposed in the window, or all of it if a subwindow was.
static struct rect take_exposed(xcb_connection_t *c, xcb_window_t window, struct rect size) {
    struct rect exposed = {0};
    x11_sync(c);
    for (xcb_generic_event_t *event; (event = x11_next_event(c, 0)); free(event)) {
        const xcb_expose_event_t *part = (const xcb_expose_event_t *)event;
        if (x11_event_type(event) != XCB_EXPOSE)
            continue;
        struct rect area = {part->x, part->y, part->width, part->height};
        exposed = rect_union(exposed, part->window == window ? area : size);
    }
    return exposed;
}

// Done when all that was exposed has been drawn, or when the application has shown that it is
// alive and then stopped drawing: it may leave some of the window to its background.
static bool wait_for_repaint(xcb_connection_t *c, xcb_window_t window, struct rect exposed,
                             int patience) {
    int damage_event = xcb_get_extension_data(c, &xcb_damage_id)->first_event + XCB_DAMAGE_NOTIFY;
    int64_t limit = clock_now() + patience, deadline = limit;
    uint32_t ping = ping_is_supported(window) ? ping_send(c, window) : 0;
    struct rect drawn = {0};
    bool alive = false;
    for (xcb_generic_event_t *event; !rect_equal(rect_intersect(drawn, exposed), exposed) &&
                                     clock_left(limit) && (event = x11_next_event(c, deadline));
         free(event)) {
        if (x11_event_type(event) == damage_event) {
            xcb_rectangle_t area = ((const xcb_damage_notify_event_t *)event)->area;
            drawn = rect_union(drawn, (struct rect){area.x, area.y, area.width, area.height});
        } else if (!ping_is_answer(event, ping)) {
            continue;
        }
        alive = true;
        deadline = MIN_OF(limit, clock_now() + REPAINT_QUIET_MS);
    }
    return alive;
}

// New storage starts as a copy of the screen, other windows and all, until the application redraws.
static bool redirect_afresh(xcb_connection_t *c, xcb_window_t window, struct rect size) {
    xcb_damage_damage_t damage = xcb_generate_id(c);
    select_family(c, window, XCB_EVENT_MASK_EXPOSURE, FAMILY_DEPTH);
    x11_select_events(c, x11.root, PING_ANSWER_EVENTS);
    // Grabbed, so that every later damage is the application's answer to the exposure.
    xcb_grab_server(c);
    xcb_composite_redirect_window(c, window, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
    xcb_damage_create(c, damage, window, XCB_DAMAGE_REPORT_LEVEL_RAW_RECTANGLES);
    struct rect exposed = take_exposed(c, window, size);
    xcb_ungrab_server(c);
    xcb_flush(c);

    bool whole = rect_is_empty(exposed) || wait_for_repaint(c, window, exposed, REPAINT_WAIT_MS);
    xcb_damage_destroy(c, damage);
    x11_select_events(c, x11.root, 0);
    select_family(c, window, 0, FAMILY_DEPTH);
    if (!whole)
        xcb_composite_unredirect_window(c, window, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
    take_exposed(c, window, size);
    return whole;
}

bool redirect_window(xcb_connection_t *c, xcb_window_t window, struct rect size,
                     struct error *error) {
    size_t slot = 0;
    while (slot < KEPT_LIMIT - 1 && kept[slot].window != window)
        slot++;
    struct kept wanted = {window, size.width, size.height};
    // A resize replaces the storage, with the same risk as the first time.
    if (memcmp(&kept[slot], &wanted, sizeof wanted) != 0) {
        if (kept[slot].window)
            xcb_composite_unredirect_window(c, kept[slot].window, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
        kept[slot] = (struct kept){0};
        if (!redirect_afresh(c, window, (struct rect){0, 0, size.width, size.height}))
            return FAIL(error, ERR_TIMEOUT, "the application does not redraw its covered parts");
    }
    memmove(&kept[1], &kept[0], slot * sizeof *kept);
    kept[0] = wanted;
    return true;
}

// An application that is frozen redraws nothing, and would be left with the overlay's pixels.
static void blank(xcb_connection_t *c, xcb_window_t window) {
    xcb_gcontext_t context = xcb_generate_id(c);
    xcb_create_gc(c, context, window, XCB_GC_FOREGROUND, &(uint32_t){NEUTRAL_GREY});
    xcb_poly_fill_rectangle(c, window, context, 1, &(xcb_rectangle_t){0, 0, INT16_MAX, INT16_MAX});
    xcb_free_gc(c, context);
}

void redirect_uncover(xcb_connection_t *c, const xcb_window_t *windows, size_t count,
                      struct rect covered) {
    xcb_damage_damage_t damage = xcb_generate_id(c);
    xcb_grab_server(c);
    for (size_t i = 0; i < count; i++) {
        blank(c, windows[i]);
        xcb_unmap_window(c, windows[i]);
    }
    xcb_damage_create(c, damage, x11.root, XCB_DAMAGE_REPORT_LEVEL_RAW_RECTANGLES);
    take_exposed(c, x11.root, covered);
    xcb_ungrab_server(c);
    xcb_flush(c);
    wait_for_repaint(c, x11.root, covered, UNCOVER_WAIT_MS);
    xcb_damage_destroy(c, damage);
    take_exposed(c, x11.root, covered);
}

void redirect_forget(xcb_window_t window) {
    for (size_t slot = 0; slot < KEPT_LIMIT; slot++)
        if (kept[slot].window == window)
            kept[slot].width = 0;
}
