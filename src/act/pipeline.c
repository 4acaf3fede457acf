#include "act/pipeline.h"

#include <string.h>

#include "act/authorise.h"
#include "act/guard.h"
#include "base/clock.h"
#include "control/presence.h"
#include "desktop/senders.h"
#include "observe/owner.h"
#include "observe/picture.h"
#include "tree/render.h"

// How long an action that shows no effect yet is given to show one.
enum { PATIENCE_MS = 200 };

static const struct verb_steps *const VERBS[] = {
    [VERB_CLICK] = &CLICK_STEPS,
    [VERB_HOVER] = &HOVER_STEPS,
    [VERB_SCROLL] = &SCROLL_STEPS,
    [VERB_DRAG] = &DRAG_STEPS,
    [VERB_TYPE_TEXT] = &TYPE_TEXT_STEPS,
    [VERB_PRESS_KEY] = &PRESS_KEY_STEPS,
    [VERB_SET_VALUE] = &SET_VALUE_STEPS,
    [VERB_SELECT_TEXT] = &SELECT_TEXT_STEPS,
    [VERB_SECONDARY_ACTION] = &SECONDARY_ACTION_STEPS,
    [VERB_ACTIVATE] = &ACTIVATE_STEPS,
};

bool pipeline_open(struct call *call, const struct request *request, struct result *result,
                   struct scene *scene) {
    struct error *error = &result->error;
    if (!scene_read(call, request->window, scene, error) ||
        !(result->basis = observation_find(call->owner, request->observation_id, error)))
        return false;
    presence_target(scene->members[0].bounds, scene->members[0].dpi);
    return strcmp(result->basis->window, scene->target->id) == 0 ||
           FAIL(error, ERR_STALE_OBSERVATION, "that observation is of another window, %s",
                result->basis->window);
}

bool pipeline_resolve(struct action *action) {
    return VERBS[action->request->verb]->resolve(action);
}

bool pipeline_authorise(struct call *call, const struct request *request,
                        const struct result *result, const struct scene *scene,
                        const char *description, struct error *error) {
    struct arena *arena = &call->arena;
    const struct window *window = &scene->members[0];
    // The title as observed, so that the question stays the same while it is open.
    description =
        arena_printf(arena, "%s in the window %s of %s", description,
                     quoted(arena, result->basis->title, 80), quoted(arena, window->app, 80));
    return authorise(call, request, window->app, window->program, description, error) &&
           authorise_input(error);
}

static bool was_interrupted(const struct error *error) {
    return error->code == ERR_STOPPED || error->code == ERR_CANCELLED;
}

// A request that opens a modal dialog is not answered until the dialog closes.
static bool has_opened_dialog(struct action *action) {
    struct scene now;
    if (action->error->code != ERR_TIMEOUT || strcmp(action->effect->via, "accessibility") != 0 ||
        !scene_read(action->call, action->basis->window, &now, &(struct error){0}))
        return false;
    for (size_t i = 1; i < now.count; i++)
        if (!scene_member(&action->scene, now.members[i].handle))
            return true;
    return false;
}

static bool has_filled_a_line(const struct action *action) {
    const struct element *field = action->subject ? action->subject : action->focused;
    enum verb verb = action->request->verb;
    return (verb == VERB_TYPE_TEXT || verb == VERB_SET_VALUE) && field &&
           field->role == ROLE_EDIT && !action_is_many_lines(action, field);
}

bool pipeline_perform(struct action *action, enum settle_depth depth, unsigned *changes) {
    const struct verb_steps *verb = VERBS[action->request->verb];
    struct effect *effect = action->effect;
    effect->status = STATUS_DISPATCHED;
    bool done = guard_needs(action);
    // What activating the window stirred up is not the action's doing.
    desktop->watch.wait(0);
    done = done && (verb->send(action) || (action->sent && has_opened_dialog(action)));
    if (action->has_aimed)
        presence_rest();
    if (done && has_filled_a_line(action))
        depth = SETTLE_PAUSE;
    // On failure the devices are let go at once; else borrowed keys last until they have been read.
    done = done &&
           settle(&action->scene, verb->verify ? SETTLE_WINDOWS : depth, changes, action->error);
    if (action->has_devices)
        desktop->send->input.end();
    if (done && verb->verify)
        done = verb->verify(action) &&
               (depth == SETTLE_WINDOWS || settle(&action->scene, depth, changes, action->error));
    if (done && action->keeps_caret)
        owner_note_caret(action->call->owner, action->basis->window);
    if (!done)
        effect->status = action->sent ? STATUS_OUTCOME_UNKNOWN : STATUS_REJECTED;
    return done;
}

// With `but_focus`, the focus moving does not count: a click does that whatever else it does.
static bool same_tree(const struct listing *a, const struct listing *b, bool but_focus) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++) {
        const struct line *x = &a->lines[i], *y = &b->lines[i];
        if (x->index != y->index || strcmp(x->label, y->label) != 0 ||
            !element_same_value(&x->element, &y->element) || !rect_equal(x->visible, y->visible) ||
            (x->element.states ^ y->element.states) & ~(but_focus ? STATE_FOCUSED : 0))
            return false;
    }
    return a->count == b->count;
}

static bool same_pixels(const struct observation *a, const struct observation *b,
                        unsigned changes) {
    if (a->has_image && b->has_image && rect_equal(a->mapping.source, b->mapping.source))
        return a->image_checksum == b->image_checksum;
    return !(changes & CHANGE_CONTENT);
}

// For when the reply has no image. Windows raises no event for what an application draws itself.
static bool was_redrawn(struct call *call, const struct observation *then) {
    struct error ignored;
    struct scene scene;
    struct picture picture;
    struct mapping mapping = then->mapping;
    if (!then->has_image || then->partial || !scene_read(call, then->window, &scene, &ignored) ||
        !rect_same_size(scene.bounds, mapping.source))
        return false;
    mapping.source = scene.bounds;
    if (!picture_take(&scene, &mapping, &picture, &ignored))
        return false;
    bool redrawn = image_checksum(&picture.image) != then->image_checksum;
    image_finish(&picture.image);
    return redrawn;
}

// The window itself, or its nearest owner if the action has closed it.
static const struct known_window *window_to_show(const struct scene *before,
                                                 const struct window_set *now) {
    const struct known_window *known = before->target;
    for (size_t step = 0; known && step < before->window_set.count; step++) {
        const struct known_window *still = window_set_by_id(now, known->id);
        if (still)
            return still;
        known = window_set_by_handle(&before->window_set, known->window.owner);
    }
    return NULL;
}

static bool look_again(struct call *call, const struct request *request, struct result *result,
                       const struct scene *before, struct error *error) {
    window_state_finish(&result->state);
    if (!window_set_read(call, &result->window_set, error))
        return false;
    const struct known_window *shown = window_to_show(before, &result->window_set);
    struct state_options options = {
        option_or(request->include_screenshot, call->settings.include_screenshot), true,
        result->basis->grid.count > 0, .follows_input = true};
    // It may close even now.
    if (shown && !request->app_set &&
        !window_state_take(call, shown->id, options, &result->state, error))
        return error->code == ERR_WINDOW_UNKNOWN &&
               look_again(call, request, result, before, error);
    if (result->state.observation)
        result->window_set = result->state.scene.window_set;
    result->opened = known_list_except(&call->arena, &result->window_set, &before->window_set);
    result->closed = known_list_except(&call->arena, &before->window_set, &result->window_set);
    const struct observation *now = result->state.observation;
    if (now && result->state.tree_error.code == ERR_TIMEOUT && !now->has_image)
        return FAIL(error, ERR_TIMEOUT, "the application is not responding");
    return true;
}

static bool shows_effect(const struct result *result, bool in_pixels, unsigned changes) {
    const struct observation *then = result->basis, *now = result->state.observation;
    if (!now || result->opened.count || result->closed.count ||
        result->effect.status == STATUS_VERIFIED || then->member_count != now->member_count ||
        then->partial)
        return true;
    return !same_tree(&then->listing, &now->listing, !in_pixels) ||
           ((in_pixels || now->listing.count == 1) && !same_pixels(then, now, changes));
}

void pipeline_close(struct call *call, const struct request *request, struct result *result,
                    const struct scene *before, struct expectation expectation, unsigned changes) {
    bool failed = result->effect.status <= STATUS_OUTCOME_UNKNOWN;
    int64_t deadline = clock_now() + (expectation.patience ? expectation.patience : PATIENCE_MS);
    struct error error;
    if (failed &&
        (was_interrupted(&result->error) || result->error.code == ERR_DESKTOP_UNAVAILABLE))
        return;
    bool known = look_again(call, request, result, before, &error);
    for (unsigned more; known && !failed && !shows_effect(result, expectation.in_pixels, changes) &&
                        clock_left(deadline) && (more = desktop->watch.wait(deadline));) {
        changes |= more;
        known = ticket_check(&call->ticket, &error) &&
                settle(before, SETTLE_PIXELS, &changes, &error) &&
                look_again(call, request, result, before, &error);
    }
    // Nothing is shown once the person has said stop.
    if (!known || !ticket_check(&call->ticket, &error)) {
        window_state_finish(&result->state);
        if (!failed)
            error_set(&result->error, error.code, "the input was sent, but then %s", error.message);
        result->effect.status = STATUS_OUTCOME_UNKNOWN;
        return;
    }
    struct observation *now = result->state.observation;
    result->acted = true;
    result->changed = result->opened.count || result->closed.count ||
                      (now ? (!result->basis->partial &&
                              !same_tree(&result->basis->listing, &now->listing, false)) ||
                                 !same_pixels(result->basis, now, changes)
                           : changes != 0) ||
                      (!(now && now->has_image) && was_redrawn(call, result->basis));
    if (now)
        observation_publish(now, call->owner);
    if (request->background.value && !scene_has_focus(before) && now && now->active)
        result->effect.note = "the application took the focus by itself";
}

void pipeline_act(struct call *call, const struct request *request, struct result *result) {
    struct action action = {call, request, .effect = &result->effect, .error = &result->error};
    if (!pipeline_open(call, request, result, &action.scene))
        return;
    action.basis = result->basis;
    if (!pipeline_resolve(&action) || !guard_layout(&action) ||
        !pipeline_authorise(call, request, result, &action.scene, action.description, action.error))
        return;
    struct scene before = action.scene;
    unsigned changes = 0;
    desktop->watch.begin(before.members, before.count);
    pipeline_perform(&action, SETTLE_PIXELS, &changes);
    if (action.sent)
        pipeline_close(call, request, result, &before, action.expectation, changes);
    desktop->watch.end();
}
