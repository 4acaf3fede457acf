#include "act/guard.h"

#include <string.h>

#include "act/reveal.h"
#include "base/clock.h"
#include "base/memory.h"
#include "control/presence.h"
#include "desktop/senders.h"
#include "observe/settle.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { ACTIVATE_MS = 1500, ACTIVATE_RECHECK_MS = 20, RESPONSIVE_MS = 2000, FOCUS_LAG_MS = 1000 };

bool guard_layout(struct action *action) {
    const struct observation *basis = action->layout ? action->layout : action->basis;
    // Earlier steps of a batch may well have resized the window or closed a dialog.
    bool may_differ = action->follows_input && !action->spot.surface.handle;
    const struct scene *scene = &action->scene;
    const struct window *window = &scene->members[0];
    struct rect then = basis->members[0].bounds;
    if (window->elevated)
        return FAIL(
            action->error, ERR_ELEVATED,
            "the window runs with higher privileges than deskhand, so it would ignore input");
    if (action->needs & ANY_LAYOUT)
        return true;
    if (basis->minimized)
        return FAIL(action->error, ERR_LAYOUT_CHANGED,
                    "the window was minimised when it was observed; activate it first");
    // A minimised window's size means nothing. It is checked once it has been restored.
    if (window->minimized)
        return true;
    if (!may_differ && !rect_same_size(window->bounds, then))
        return FAIL(action->error, ERR_LAYOUT_CHANGED,
                    "the window has been resized, from %dx%d to %dx%d", then.width, then.height,
                    window->bounds.width, window->bounds.height);
    for (size_t i = 1; i < scene->count; i++)
        if (window_is_framed(&scene->members[i]) &&
            !observation_member(basis, scene->members[i].handle))
            return FAIL(action->error, ERR_WINDOW_CHANGED,
                        "the dialog %s has opened since the observation%s",
                        quoted(&action->call->arena, scene->members[i].title, 80),
                        action->follows_input ? "; a wait_for step would have expected it" : "");
    for (size_t i = 1; i < basis->member_count && !may_differ; i++) {
        // Keys meant for a menu or dialog would otherwise reach what was behind it.
        bool matters =
            basis->members[i].kind == WINDOW_DIALOG ||
            (basis->members[i].kind == WINDOW_POPUP && action->request->verb == VERB_PRESS_KEY);
        if (matters && !scene_member(scene, basis->members[i].handle))
            return FAIL(action->error, ERR_WINDOW_CHANGED,
                        "a dialog or menu has closed since the observation");
    }
    return true;
}

// Whether reading the one element is enough to show that it is as it was, and where.
static bool is_in_place(struct action *action, const struct element *now) {
    const struct line *line = action->line;
    const struct placed *then = observation_member(action->basis, line->surface);
    const struct window *surface = scene_member(&action->scene, line->surface);
    if (!then || !surface || now->role != line->element.role || rect_is_empty(line->visible) ||
        strcmp(element_label(&action->call->arena, now), line->label) != 0)
        return false;
    int dx = surface->bounds.x - then->bounds.x, dy = surface->bounds.y - then->bounds.y;
    action->now = *line;
    action->now.element = *now;
    action->now.visible = rect_offset(line->visible, dx, dy);
    return rect_same_size(surface->bounds, then->bounds) &&
           rect_equal(now->bounds, rect_offset(line->element.bounds, dx, dy));
}

static bool find_in_whole_tree(struct action *action, const struct element *alone) {
    struct scene_tree tree;
    if (!scene_tree_read(action->call, &action->scene, &tree, action->error))
        return false;
    const struct line *line = listing_by_key(&tree.listing, action->line->element.key);
    if (line) {
        action->now = *line;
    } else if (alone) {
        // It lives on, out of sight.
        const char *label = element_label(&action->call->arena, alone);
        action->now = (struct line){
            *alone, *label || *action->line->element.name ? label : action->line->label,
            .surface = alone->window};
    } else {
        return FAIL(action->error, ERR_ELEMENT_CHANGED, "the window no longer exists");
    }
    return true;
}

static bool is_same_element(const struct line *then, const struct line *now) {
    // A field borrows the prompt beside it only while it is on screen.
    bool came_into_view = rect_is_empty(then->visible) && role_takes_label(then->element.role);
    return now->element.role == then->element.role &&
           (came_into_view ? strcmp(now->element.name, then->element.name)
                           : strcmp(now->label, then->label)) == 0;
}

static bool check_element(struct action *action) {
    struct arena *arena = &action->call->arena;
    const struct line *line = action->line;
    const struct window *window = scene_member(&action->scene, line->element.window);
    struct element alone;
    if (!window)
        return FAIL(action->error, ERR_ELEMENT_CHANGED,
                    "the menu or dialog that held %s has closed", render_brief(arena, line));
    if (line_is_window(line)) {
        action->now = *line;
        action->now.visible = window->bounds;
        return true;
    }
    if (!desktop->a11y.read_element(arena, window, &line->element, &alone, action->error) ||
        (!is_in_place(action, &alone) && !find_in_whole_tree(action, &alone)))
        return false;
    const struct line *now = &action->now;
    if (!is_same_element(line, now))
        return FAIL(action->error, ERR_ELEMENT_CHANGED, "%s is now %s", render_brief(arena, line),
                    render_brief(arena, now));
    bool presses = action->request->verb != VERB_HOVER && action->request->verb != VERB_SCROLL;
    return !presses || !(now->element.states & STATE_DISABLED) ||
           FAIL(action->error, ERR_ELEMENT_CHANGED, "%s is disabled", render_brief(arena, now));
}

bool guard_locate(struct action *action, const struct spot *spot, struct point *at) {
    const struct window *surface = scene_member(&action->scene, spot->surface.handle);
    if (!surface || !rect_same_size(surface->bounds, spot->surface.bounds))
        return FAIL(action->error, ERR_LAYOUT_CHANGED,
                    "what was at that point has closed or been resized");
    *at = (struct point){surface->bounds.x + spot->offset.x, surface->bounds.y + spot->offset.y};
    return true;
}

static bool scroll_into_view(struct action *action) {
    const struct element *element = &action->now.element;
    // Only what was found out of sight is fetched; what slipped away has to be looked at again.
    if (!rect_is_empty(action->line->visible) || action->request->verb == VERB_SCROLL)
        return true;
    if (desktop->send->a11y.perform(action_window_of(action, element), element, DO_SCROLL_INTO_VIEW,
                                    action->error) == NOT_DELIVERED)
        return action->request->background.value ||
               (reveal_by_wheel(action) && check_element(action));
    action_commit(action, "accessibility");
    unsigned changes = 0;
    return settle(&action->scene, SETTLE_PIXELS, &changes, action->error) && check_element(action);
}

static bool aim(struct action *action) {
    if (action->needs & NEEDS_ELEMENT && !check_element(action))
        return false;
    action->surface = action->line ? action->now.surface : action->spot.surface.handle;
    if (!(action->needs & NEEDS_POINTER))
        return true;
    if (!action->line)
        return guard_locate(action, &action->spot, &action->at);
    if (rect_is_empty(action->now.visible) && !scroll_into_view(action))
        return false;
    action->at = rect_centre(action->now.visible);
    return !rect_is_empty(action->now.visible) ||
           FAIL(action->error, ERR_ELEMENT_CHANGED,
                "%s is not on screen; open what holds it, or use its own action",
                render_brief(&action->call->arena, action->line));
}

static bool check_not_blocked(struct action *action) {
    const struct window *blocker = scene_blocker(&action->scene, action->surface);
    if (!blocker || action->needs & ANY_LAYOUT)
        return true;
    bool may_name = scene_member(&action->scene, blocker->handle);
    return FAIL(
        action->error, action->needs & NEEDS_POINTER ? ERR_POINT_COVERED : ERR_FOCUS_REQUIRED,
        "the dialog %s has to be answered first",
        may_name ? quoted(&action->call->arena, blocker->title, 80) : "of a denied program");
}

bool guard_activate(struct call *call, struct scene *scene, const struct window *window,
                    struct error *error) {
    int64_t deadline = clock_now() + ACTIVATE_MS;
    if (!desktop->send->request_window(window, WINDOW_ACTIVATE, error))
        return false;
    for (;;) {
        desktop->watch.catch_up(window, deadline);
        if (!scene_read(call, scene->target->id, scene, error))
            return false;
        if (scene_has_focus(scene) && !scene->members[0].minimized)
            return settle_catch_up(scene, RESPONSIVE_MS, error);
        if (!clock_left(deadline))
            return FAIL(error, ERR_FOCUS_REQUIRED, "the window could not be brought to the front");
        desktop->watch.wait(clock_now() + ACTIVATE_RECHECK_MS);
    }
}

// The window to activate, or NULL if all is well. Activating would close an open menu.
static const struct window *window_to_activate(const struct action *action) {
    const struct scene *scene = &action->scene;
    const struct window *surface = scene_member(scene, action->surface);
    bool framed = surface && window_is_framed(surface);
    if (!scene_has_focus(scene) || scene->members[0].minimized)
        return framed ? surface : scene_keyboard_window(scene);
    // A dialog that took the focus while its owner stayed covered may not be drawn on top either.
    bool left_behind = surface && surface != scene->members &&
                       surface->handle == scene->window_set.focus.window &&
                       scene_is_covered(scene, scene->members);
    bool buried = action->needs & NEEDS_POINTER && framed &&
                  (left_behind || !scene_member(scene, desktop->window.at(action->at)));
    return buried ? surface : NULL;
}

// Windows shows no lesser program the keys that are typed into an elevated window.
static bool check_stop_key_is_heard(struct action *action) {
    const struct window_set *window_set = &action->scene.window_set;
    const struct known_window *front = window_set_by_handle(window_set, window_set->focus.window);
    return !front || !front->window.elevated ||
           FAIL(action->error, ERR_ELEVATED,
                "a window with higher privileges than deskhand has the focus, so the stop key "
                "would not work; the user has to click another window");
}

bool guard_needs(struct action *action) {
    bool aimed = action->needs & (NEEDS_ELEMENT | NEEDS_POINTER);
    bool devices = action->needs & (NEEDS_POINTER | NEEDS_KEYBOARD);
    if (action->request->background.value &&
        action->needs & (NEEDS_POINTER | NEEDS_KEYBOARD | NEEDS_FRONT))
        return FAIL(action->error, ERR_FOCUS_REQUIRED,
                    "that cannot be done in the background: it needs the pointer or the keyboard");
    if (!check_stop_key_is_heard(action))
        return false;
    // Input for a frozen application would wait, and land on whatever it shows when it wakes.
    if (!(action->needs & ANY_LAYOUT) &&
        !settle_catch_up(&action->scene, RESPONSIVE_MS, action->error))
        return false;
    if (aimed && !action->scene.members[0].minimized &&
        (!aim(action) || !check_not_blocked(action)))
        return false;
    const struct window *window =
        devices || action->needs & NEEDS_FRONT ? window_to_activate(action) : NULL;
    if (window && !(guard_activate(action->call, &action->scene, window, action->error) &&
                    guard_layout(action) && (!aimed || (aim(action) && check_not_blocked(action)))))
        return false;
    if (action->scene.members[0].minimized && !(action->needs & ANY_LAYOUT))
        return FAIL(action->error, ERR_LAYOUT_CHANGED, "the window has been minimised");
    if (action->needs & NEEDS_POINTER && !action->has_aimed) {
        action->has_aimed = true;
        int lead = presence_aim(action->at);
        if (lead > 0)
            return guard_after_wait(action, lead);
    }
    if (devices && !action->has_devices) {
        action->has_devices = true;
        return desktop->send->input.begin(action->needs & NEEDS_KEYBOARD,
                                          action->scene.window_set.focus.control, action->error);
    }
    return true;
}

bool guard_also(struct action *action, enum need need) {
    if (action->needs & need)
        return true;
    action->needs |= need;
    return guard_needs(action);
}

bool guard_after_wait(struct action *action, int milliseconds) {
    return ticket_sleep(&action->call->ticket, milliseconds, action->error) &&
           scene_read(action->call, action->basis->window, &action->scene, action->error) &&
           guard_layout(action) && guard_needs(action);
}

static bool shows_password(const struct listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        if (listing->lines[i].element.states & STATE_PASSWORD)
            return true;
    return false;
}

// A busy GTK has moved the focus some time before any element owns up to it.
static bool await_focus_near_password(struct action *action) {
    for (int64_t deadline = clock_now() + FOCUS_LAG_MS;;) {
        struct scene_tree tree;
        if (!scene_tree_read(action->call, &action->scene, &tree, action->error))
            return false;
        const struct line *focused = listing_focused(&tree.listing);
        if (focused)
            action->focused = &tree.listing.lines[focused - tree.listing.lines].element;
        if (focused || !shows_password(&tree.listing))
            return true;
        if (!clock_left(deadline))
            return FAIL(action->error, ERR_FOCUS_REQUIRED,
                        "the window does not show where its focus is, and it has a password field; "
                        "click the control that is meant");
        if (!ticket_sleep(&action->call->ticket, ACTIVATE_RECHECK_MS, action->error))
            return false;
    }
}

bool guard_no_password(struct action *action, enum error_code code) {
    const struct scene *scene = &action->scene;
    const struct window *holder = scene_member(scene, scene->window_set.focus.window);
    const struct window *window = scene_keyboard_window(scene);
    const struct line *observed = listing_focused(&action->basis->listing);
    const struct element *likely = action->focused ? action->focused
                                   : observed      ? &observed->element
                                                   : NULL;
    struct arena *arena = &action->call->arena;
    action->focused = NULL;
    if (holder && holder != window &&
        !desktop->a11y.read_focus(arena, holder, NULL, &action->focused, action->error))
        return false;
    if (!action->focused &&
        !desktop->a11y.read_focus(arena, window,
                                  likely && likely->window == window->handle ? likely : NULL,
                                  &action->focused, action->error))
        return false;
    if (!action->focused && action->needs & NEEDS_KEYBOARD && !await_focus_near_password(action))
        return false;
    if (action->focused && action->focused->role == ROLE_TERMINAL)
        return FAIL(action->error, ERR_APP_DENIED, "the focus is in a terminal");
    return !action->focused || !(action->focused->states & STATE_PASSWORD) ||
           FAIL(action->error, code,
                "the focus is in a password field, which only the user may fill in");
}

void guard_thaw(void) {
    desktop->send->input.freeze(false);
}

bool guard_freeze_for_pointer(struct action *action, struct point at, window_handle surface) {
    if (!ticket_check(&action->call->ticket, action->error))
        return false;
    desktop->send->input.freeze(true);
    const struct window *expected = scene_member(&action->scene, surface);
    window_handle hit = desktop->window.at(at);
    const struct window *member = scene_member(&action->scene, hit);
    if (expected && (hit == surface || (member && member->kind == WINDOW_TOOLTIP)))
        return true;
    guard_thaw();
    if (!hit)
        return FAIL(action->error, ERR_POINT_OUTSIDE, "that part of the window is off the screen");
    return FAIL(action->error, ERR_POINT_COVERED, "%s covers that point",
                member ? "a menu or dialog of the window" : "another window");
}

bool guard_freeze_for_keys(struct action *action) {
    struct scene *scene = &action->scene;
    window_handle wanted = scene_keyboard_window(scene)->handle;
    if (!ticket_check(&action->call->ticket, action->error))
        return false;
    desktop->send->input.freeze(true);
    // A list of completions may take the keyboard on behalf of the same window.
    if (scene_has_focus(scene) && desktop->window.focus().window == scene->window_set.focus.window)
        return true;
    struct scene now;
    if (scene_read(action->call, scene->target->id, &now, action->error) && scene_has_focus(&now) &&
        scene_keyboard_window(&now)->handle == wanted) {
        *scene = now;
        return true;
    }
    guard_thaw();
    return FAIL(action->error, ERR_FOCUS_REQUIRED, "another window has taken the keyboard focus");
}
