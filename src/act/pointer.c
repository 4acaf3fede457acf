// Click, hover, scroll and drag.
#include "act/pointer.h"

#include <math.h>
#include <stdlib.h>

#include "act/guard.h"
#include "act/target.h"
#include "base/clock.h"
#include "base/memory.h"
#include "control/presence.h"
#include "observe/owner.h"
#include "observe/settle.h"
#include "policy/keys.h"
#include "desktop/senders.h"

enum {
    DOUBLE_CLICK_MS = 520,
    DOUBLE_CLICK_PIXELS = 10,
    TOOLTIP_MS = 1200,
    ANSWER_MS = 2000,
    NOTCH_LIMIT = 30,
    NOTCH_GAP_MS = 4,
    NOTCH_DIP = 55,
    PRESS_MS = 250,
    DRAG_MS = 300,
    DRAG_STEP_MS = 8,
    DRAG_LEAST_STEPS = 4,
};

static bool read_modifiers(struct action *action) {
    const struct words *names = &action->request->modifiers;
    for (size_t i = 0; i < names->count; i++)
        if (!keys_parse_modifier(names->items[i], &action->chord.modifiers, action->error))
            return false;
    return true;
}

static const char *with_modifiers(struct action *action, const char *description) {
    unsigned held = action->chord.modifiers;
    return arena_printf(&action->call->arena, "%s%s%s%s", held & MODIFIER_CTRL ? "ctrl+" : "",
                        held & MODIFIER_ALT ? "alt+" : "", held & MODIFIER_SHIFT ? "shift+" : "",
                        description);
}

// Leaves the desktop frozen, with the pointer on the target.
static bool arrive(struct action *action, struct point at, window_handle surface) {
    if (!guard_freeze_for_pointer(action, at, surface))
        return false;
    action_commit(action, "pointer");
    if (desktop->send->input.move(at, action->error))
        return true;
    guard_thaw();
    return false;
}

// The same, with the action's modifiers down. An application that is still handling the move can
// lose sight of them, so it gets to finish first.
static bool arrive_holding(struct action *action) {
    unsigned modifiers = action->chord.modifiers;
    if (!arrive(action, action->at, action->surface))
        return false;
    if (!modifiers)
        return true;
    guard_thaw();
    if (!settle_catch_up(&action->scene, ANSWER_MS, action->error) ||
        !guard_freeze_for_pointer(action, action->at, action->surface))
        return false;
    if (!point_equal(desktop->input.pointer(), action->at))
        error_set(action->error, ERR_INPUT_BUSY, "the user has moved the pointer");
    else if (desktop->send->input.hold_modifiers(modifiers, action->error))
        return true;
    guard_thaw();
    return false;
}

static void leave_ring(struct action *action, struct point at) {
    struct rect window = action->scene.members[0].bounds;
    owner_note_point(action->call->owner, action->basis->window,
                     (struct point){at.x - window.x, at.y - window.y});
}

// The element's own way to do what a click does, or 0.
static unsigned own_action(const struct action *action) {
    const struct request *request = action->request;
    if (!action->line || request->mouse_button.value != BUTTON_LEFT ||
        request->click_count.value > 1 || action->chord.modifiers)
        return 0;
    const struct element *element = &action->line->element;
    // Unasked, only for what cannot open a dialog and so hold the call.
    bool quick = element->role == ROLE_CHECKBOX || element->role == ROLE_RADIO;
    // An item of a closed menu has no place to be clicked at.
    bool closed = element->role == ROLE_MENUITEM && rect_is_empty(action->line->visible);
    if (!request->background.value && !closed && !(request->app_set && quick && !request->marker))
        return 0;
    unsigned offered = element->actions;
    // Invoking a row opens it, as a double click would.
    bool is_row = element->role == ROLE_LISTITEM || element->role == ROLE_TREEITEM ||
                  element->role == ROLE_ROW || element->role == ROLE_CELL;
    if (is_row && offered & DO_SELECT)
        return DO_SELECT;
    return offered & DO_TOGGLE ? DO_TOGGLE : offered & DO_INVOKE ? DO_INVOKE : offered & DO_SELECT;
}

static const struct line *aimed_line(const struct action *action) {
    return action->line ? action->line : target_under(action->basis, &action->spot);
}

static bool is_password(const struct line *line) {
    return line && line->element.states & STATE_PASSWORD;
}

static bool resolve_click(struct action *action) {
    static const char *const BUTTONS[] = {"", "middle-", "right-"}, *const COUNTS[] = {"", "",
                                                                                       "double-",
                                                                                       "triple-"};
    const struct request *request = action->request;
    if (!read_modifiers(action) || !target_for_pointer(action))
        return false;
    const struct line *under = aimed_line(action);
    if (is_password(under) && request->mouse_button.value != BUTTON_LEFT)
        return FAIL(action->error, ERR_NOT_EDITABLE, "that could paste into a password field");
    if ((action->element_action = own_action(action)))
        action->needs &= ~NEEDS_POINTER;
    action->description = with_modifiers(action, arena_printf(&action->call->arena, "%s%sclick %s",
                                                              COUNTS[request->click_count.value],
                                                              BUTTONS[request->mouse_button.value],
                                                              target_describe(action)));
    return true;
}

static struct {
    struct point at;
    int64_t until;
} last_click;

// Calls follow each other faster than a person's clicks, and two would pass for a double click.
static bool keep_clicks_apart(struct action *action) {
    const struct line *under = aimed_line(action);
    enum role role = under ? under->element.role : ROLE_GROUP;
    if (role == ROLE_BUTTON || role == ROLE_CHECKBOX || !clock_left(last_click.until) ||
        abs(action->at.x - last_click.at.x) + abs(action->at.y - last_click.at.y) >
            DOUBLE_CLICK_PIXELS)
        return true;
    return guard_after_wait(action, clock_left(last_click.until));
}

static bool send_click(struct action *action) {
    const struct element *element = &action->now.element;
    struct error *error = action->error;
    if (action->element_action) {
        if (action_delivered(action,
                             desktop->send->a11y.perform(action_window_of(action, element), element,
                                                         action->element_action, error)))
            return true;
        if (action->sent || error->code != ERR_UNSUPPORTED || !guard_also(action, NEEDS_POINTER))
            return false;
    }
    enum button button = action->request->mouse_button.value;
    if (!keep_clicks_apart(action) || !arrive_holding(action))
        return false;
    bool clicked = true;
    for (int i = 0; i < option_or(action->request->click_count, 1); i++)
        clicked = clicked && desktop->send->input.button(button, true, action->at, error) &&
                  desktop->send->input.button(button, false, action->at, error);
    clicked = clicked && desktop->send->input.hold_modifiers(0, error);
    guard_thaw();
    presence_click(action->at);
    last_click.at = action->at;
    last_click.until = clock_now() + DOUBLE_CLICK_MS;
    leave_ring(action, action->at);
    action->keeps_caret = button == BUTTON_LEFT;
    return clicked;
}

const struct verb_steps CLICK_STEPS = {resolve_click, send_click, NULL};

static bool resolve_hover(struct action *action) {
    if (!target_for_pointer(action))
        return false;
    action->description =
        arena_printf(&action->call->arena, "point at %s", target_describe(action));
    return true;
}

static bool send_hover(struct action *action) {
    // Toolkits start a tooltip's timer on motion within an element, not on arriving in it.
    struct point near = {action->at.x + 1, action->at.y};
    if (desktop->window.at(near) == action->surface && arrive(action, near, action->surface))
        guard_thaw();
    if (!arrive(action, action->at, action->surface))
        return false;
    guard_thaw();
    leave_ring(action, action->at);
    action->expectation.patience = TOOLTIP_MS;
    return true;
}

const struct verb_steps HOVER_STEPS = {resolve_hover, send_hover, NULL};

static int notches_in(int delta) {
    return delta ? MAX_OF(1, (abs(delta) + WHEEL_NOTCH / 2) / WHEEL_NOTCH) : 0;
}

static bool turn_wheel(struct action *action, struct point delta) {
    int down = MIN_OF(notches_in(delta.y), NOTCH_LIMIT);
    int total = MIN_OF(down + notches_in(delta.x), NOTCH_LIMIT);
    struct effect *effect = action->effect;
    action->expectation.in_pixels = true;
    effect->scroll.requested = delta;
    effect->scroll.limited = total < notches_in(delta.x) + notches_in(delta.y);
    for (int notch = 0; notch < total; notch++) {
        struct point step = notch < down ? (struct point){0, delta.y > 0 ? 1 : -1}
                                         : (struct point){delta.x > 0 ? 1 : -1, 0};
        // Apart, or applications merge them into one.
        if ((notch > 0 && !ticket_sleep(&action->call->ticket, NOTCH_GAP_MS, action->error)) ||
            !arrive(action, action->at, action->surface))
            return false;
        bool turned = desktop->send->input.wheel(step.x, step.y, action->at, action->error);
        guard_thaw();
        if (!turned)
            return false;
        effect->scroll.happened = true;
        effect->scroll.emitted.x += step.x * WHEEL_NOTCH;
        effect->scroll.emitted.y += step.y * WHEEL_NOTCH;
    }
    leave_ring(action, action->at);
    return true;
}

bool pointer_scroll_pages(struct action *action, enum direction direction, double pages) {
    bool vertical = direction == DIRECTION_UP || direction == DIRECTION_DOWN;
    struct rect area = action->line ? action->now.visible : action->spot.surface.bounds;
    double page = (vertical ? area.height : area.width) * 96.0 / action->basis->dpi / NOTCH_DIP;
    int delta = WHEEL_NOTCH * (int)fmax(1, round(pages * fmin(fmax(page, 3), 10)));
    if (direction == DIRECTION_UP || direction == DIRECTION_LEFT)
        delta = -delta;
    return turn_wheel(action, vertical ? (struct point){0, delta} : (struct point){delta, 0});
}

static bool resolve_scroll(struct action *action) {
    const struct request *request = action->request;
    if (!request->app_set && !request->scroll_x.value && !request->scroll_y.value)
        return FAIL(action->error, ERR_INVALID_ARGUMENT,
                    "scrollX or scrollY must be given, and not 0");
    if (request->app_set && !request->element_index.given && !request->x.given && !request->y.given)
        action->line = &action->basis->listing.lines[0];
    if (!target_for_pointer(action))
        return false;
    action->description = arena_printf(&action->call->arena, "scroll %s", target_describe(action));
    return true;
}

static bool send_scroll(struct action *action) {
    const struct request *request = action->request;
    if (request->app_set)
        return pointer_scroll_pages(action, request->direction.value,
                                    option_or(request->pages, 1000) / 1000.0);
    return turn_wheel(action, (struct point){request->scroll_x.value, request->scroll_y.value});
}

const struct verb_steps SCROLL_STEPS = {resolve_scroll, send_scroll, NULL};

static bool resolve_drag(struct action *action) {
    const struct request *request = action->request;
    action->needs |= NEEDS_POINTER;
    if (!read_modifiers(action) ||
        !target_spot(action, (struct point){request->from_x.value, request->from_y.value},
                     &action->spot) ||
        !target_spot(action, (struct point){request->to_x.value, request->to_y.value},
                     &action->end_spot))
        return false;
    if (is_password(target_under(action->basis, &action->end_spot)))
        return FAIL(action->error, ERR_NOT_EDITABLE, "that could drop text into a password field");
    action->description = with_modifiers(
        action, arena_printf(&action->call->arena, "drag from %s to %d,%d", target_describe(action),
                             action->end_spot.offset.x, action->end_spot.offset.y));
    return true;
}

// The application may show what is being dragged in a window of its own, under the pointer.
static bool may_drop_at(struct action *action, struct point at) {
    window_handle hit = desktop->window.at(at);
    struct window_set window_set;
    if (scene_member(&action->scene, hit))
        return true;
    if (!window_set_read(action->call, &window_set, action->error))
        return false;
    const struct known_window *under = window_set_by_handle(&window_set, hit);
    return (under && !window_is_framed(&under->window) &&
            under->window.process.pid == action->scene.members[0].process.pid) ||
           FAIL(action->error, ERR_POINT_COVERED,
                "another window came over the end of the drag, so it was taken back to its start");
}

static bool travel(struct action *action, struct point from, struct point to) {
    int duration = option_or(action->request->duration_ms, DRAG_MS);
    int steps = MAX_OF(duration / DRAG_STEP_MS, DRAG_LEAST_STEPS);
    int64_t start = clock_now();
    for (int step = 1; step <= steps; step++) {
        struct point at = {from.x + (int)lround((double)(to.x - from.x) * step / steps),
                           from.y + (int)lround((double)(to.y - from.y) * step / steps)};
        if (!ticket_sleep(&action->call->ticket,
                          clock_left(start + (int64_t)duration * step / steps), action->error) ||
            !desktop->send->input.move(at, action->error))
            return false;
        presence_follow(at);
    }
    return true;
}

static bool send_drag(struct action *action) {
    struct error *error = action->error;
    struct point from = action->at, to;
    if (!guard_locate(action, &action->end_spot, &to) ||
        !guard_freeze_for_pointer(action, to, action->end_spot.surface.handle))
        return false;
    guard_thaw();
    if (!arrive_holding(action))
        return false;
    bool pressed = desktop->send->input.button(BUTTON_LEFT, true, from, error);
    guard_thaw();
    // A window manager holds the pointer still until it has passed the press on.
    if (pressed)
        settle_catch_up(&action->scene, PRESS_MS, &(struct error){0});
    if (!pressed || !travel(action, from, to))
        return false;
    if (!may_drop_at(action, to)) {
        desktop->send->input.move(from, &(struct error){0});
        return false;
    }
    leave_ring(action, to);
    action->expectation.in_pixels = true;
    return desktop->send->input.button(BUTTON_LEFT, false, to, error) &&
           desktop->send->input.hold_modifiers(0, error);
}

const struct verb_steps DRAG_STEPS = {resolve_drag, send_drag, NULL};
