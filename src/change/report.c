#include "change/report.h"

#include "base/clock.h"
#include "base/memory.h"
#include "change/difference.h"
#include "desktop/desktop.h"
#include "observe/owner.h"
#include "observe/settle.h"

// How long an action that shows no effect yet is given to show one.
enum { PATIENCE_MS = 200, POLL_MS = 25 };

static bool was_interrupted(const struct error *error) {
    return error->code == ERR_STOPPED || error->code == ERR_CANCELLED;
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
    if (shown && !request->app_set && disclosure_allows_window(call, shown, &(struct error){0}) &&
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

// The changes that call for another look, or 0. Where drawing raises no event, the pixels of a
// window that has only those to show are looked at instead: until they change, and once more.
static unsigned await_more(struct call *call, const struct result *result, bool in_pixels,
                           unsigned changes, int64_t deadline, unsigned looks) {
    const struct observation *now = result->state.observation;
    bool polls = !(desktop->capabilities & REPORTS_DRAWING) && now && now->has_image &&
                 observation_is_self_drawn(now),
         shows = shows_effect(result, in_pixels, changes);
    if (shows && !(polls && looks == 1))
        return 0;
    unsigned more = 0;
    for (bool again = true; again && !more && clock_left(deadline); again = polls && !shows) {
        more = desktop->watch.wait(polls ? MIN_OF(deadline, clock_now() + POLL_MS) : deadline);
        more |= polls && was_redrawn(call, now) ? CHANGE_CONTENT : 0;
    }
    return more;
}

void change_report(struct call *call, const struct request *request, struct result *result,
                   const struct scene *before, struct expectation expectation, unsigned changes) {
    bool failed = result->effect.status <= STATUS_OUTCOME_UNKNOWN;
    int64_t deadline = clock_now() + (expectation.patience ? expectation.patience : PATIENCE_MS);
    struct error error;
    if (failed &&
        (was_interrupted(&result->error) || result->error.code == ERR_DESKTOP_UNAVAILABLE))
        return;
    bool seen = look_again(call, request, result, before, &error);
    for (unsigned more, looks = 1;
         seen && !failed &&
         (more = await_more(call, result, expectation.in_pixels, changes, deadline, looks));
         looks++) {
        changes |= more;
        seen = ticket_check(&call->ticket, &error) &&
               settle(before, SETTLE_PIXELS, &changes, &error) &&
               look_again(call, request, result, before, &error);
    }
    // Nothing is shown once the person has said stop.
    if (!seen || !ticket_check(&call->ticket, &error)) {
        window_state_finish(&result->state);
        bool sent = result->effect.via;
        if (!failed)
            error_set(&result->error, error.code, "%s%s",
                      sent ? "the input was sent, but then " : "", error.message);
        result->effect.status = sent ? STATUS_OUTCOME_UNKNOWN : STATUS_REJECTED;
        return;
    }
    struct observation *now = result->state.observation;
    result->acted = true;
    result->changed = result->opened.count || result->closed.count ||
                      (now ? (!result->basis->partial &&
                              !same_tree(&result->basis->listing, &now->listing, false)) ||
                                 !same_pixels(result->basis, now, changes)
                           : changes != 0) ||
                      (!(now && now->has_image) && !(desktop->capabilities & REPORTS_DRAWING) &&
                       was_redrawn(call, result->basis));
    if (now)
        observation_publish(now, call->owner->id);
    if (request->background.value && !scene_has_focus(before) && now && now->active)
        result->effect.note = "the application took the focus by itself";
}
