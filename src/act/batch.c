#include "act/batch.h"

#include <string.h>

#include "act/authorise.h"
#include "act/guard.h"
#include "act/pipeline.h"
#include "act/search.h"
#include "base/clock.h"
#include "base/memory.h"
#include "desktop/desktop.h"
#include "tree/render.h"

// The step before may still be bringing a named target about.
enum {
    APPEAR_MS = 1500,
    APPEAR_RECHECK_MS = 50,
    KEYED_BUTTON_MS = 320,
    LISTED_MATCHES = 6,
    SCENE_TRIES = 4,
    SOUGHT_ROWS = 20
};

struct run {
    struct call *call;
    const struct request *request;
    struct result *result;
    struct scene before;
    // The window as a step last read it, whose dialogs the batch therefore knows of.
    struct window_state live;
    bool sent, watching;
    uint64_t input_count;
    struct expectation expectation;
    unsigned changes;
};

static bool is_named(const struct request *step) {
    return step->name || step->role.given;
}

static bool in_step(struct error *error, size_t step) {
    return FAIL(error, error->code, "step %zu: %s", step + 1, error->message);
}

// Finds every fault that needs no look at the desktop, and words the step for the person.
static const char *rehearse(struct run *run, const struct request *step) {
    struct arena *arena = &run->call->arena;
    struct error *error = &run->result->error;
    struct query query = {0};
    if ((is_named(step) || step->nth.given || step->verb == VERB_WAIT_FOR) &&
        !search_query(step, &query, error))
        return NULL;
    if (step->verb == VERB_WAIT_FOR)
        return "wait";
    if (is_named(step) && step->element_index.given) {
        error_set(error, ERR_INVALID_ARGUMENT, "give either element_index, or name and role");
        return NULL;
    }
    struct line named = line_stand_in(query.role, query.name ? query.name : "");
    struct action action = {run->call,
                            step,
                            run->result->basis,
                            &(struct effect){0},
                            error,
                            .follows_input = step != run->request->steps,
                            .line = is_named(step) ? &named : NULL};
    if (!pipeline_resolve(&action))
        return NULL;
    // Whether a named element can be clicked without the pointer shows only once it is found.
    if (step->background.value && !(is_named(step) && step->verb == VERB_CLICK) &&
        action.needs & (NEEDS_POINTER | NEEDS_KEYBOARD | NEEDS_FRONT)) {
        error_set(error, ERR_FOCUS_REQUIRED,
                  "that cannot be done in the background: it needs the pointer or the keyboard");
        return NULL;
    }
    return step->nth.given
               ? arena_printf(arena, "%s (match %d)", action.description, step->nth.value)
               : action.description;
}

static bool rehearse_and_authorise(struct run *run) {
    struct error *error = &run->result->error;
    const char *descriptions = "do these steps:";
    for (size_t i = 0; i < run->request->step_count; i++) {
        const char *description = rehearse(run, &run->request->steps[i]);
        if (!description)
            return in_step(error, i);
        descriptions =
            arena_printf(&run->call->arena, "%s\n%zu. %s", descriptions, i + 1, description);
    }
    struct action whole = {run->call, run->request, run->result->basis, .error = error,
                           .scene = run->before};
    return guard_layout(&whole) &&
           pipeline_authorise(run->call, run->request, run->result, &run->before,
                              arena_printf(&run->call->arena, "%s\nall", descriptions), error);
}

static const struct observation *known(const struct run *run) {
    return run->live.observation ? run->live.observation : run->result->basis;
}

static void remember(struct run *run, const struct scene *scene, struct listing listing) {
    window_state_finish(&run->live);
    window_state_of_lines(scene, run->call, listing, &run->live);
    run->live.observation->has_image = run->result->basis->has_image;
}

// What lies behind a modal dialog is no candidate: nothing could be done to it.
static size_t find_matches(struct action *action, const struct query *query,
                           struct listing *listing, const struct line ***matches) {
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++)
        if (!scene_blocker(&action->scene, listing->lines[i].element.window))
            listing->lines[kept++] = listing->lines[i];
    listing->count = kept;
    return match_best(&action->call->arena, query, listing, matches);
}

static bool refuse_absent(struct action *action, const struct query *query,
                          const struct scene_tree *tree) {
    struct arena *arena = &action->call->arena;
    const struct line **others;
    const char *hint = "";
    if (query->name &&
        match_best(arena, &(struct query){query->name, ROLE_COUNT}, &tree->listing, &others))
        hint = arena_printf(arena, "; there is %s", render_brief(arena, others[0]));
    else if (tree->failure.code)
        hint = arena_printf(arena, "; %s", tree->failure.message);
    return FAIL(action->error, ERR_ELEMENT_UNKNOWN, "%s was not found%s",
                search_describe(arena, query), hint);
}

static bool refuse_matches(struct action *action, const struct line **matches, size_t count) {
    struct arena *arena = &action->call->arena;
    const char *listed = "";
    for (size_t i = 0; i < MIN_OF(count, LISTED_MATCHES); i++)
        listed =
            arena_printf(arena, "%s%s%s", listed, i ? ", " : "", render_brief(arena, matches[i]));
    if (action->request->nth.given)
        return FAIL(action->error, ERR_ELEMENT_UNKNOWN, "nth is %d, but only %zu match (%s)",
                    action->request->nth.value, count, listed);
    return FAIL(action->error, ERR_AMBIGUOUS,
                "%s%zu elements match (%s); choose by role, or by nth from 1",
                count >= SOUGHT_ROWS ? "at least " : "", count, listed);
}

// A menu that opens between the two reads is in the tree, but not among the windows to aim at.
static bool read_with_scene(struct run *run, struct action *action, struct scene_tree *tree) {
    for (int tries = SCENE_TRIES;;) {
        struct scene then = action->scene;
        if (!scene_tree_read(run->call, &then, tree, action->error))
            return false;
        if (!run->sent || --tries == 0)
            return true;
        if (!scene_read(run->call, run->before.target->id, &action->scene, action->error))
            return false;
        if (scene_same_layout(&then, &action->scene))
            return true;
    }
}

static bool resolve_name(struct run *run, struct action *action) {
    struct call *call = run->call;
    struct query query;
    struct scene_tree tree;
    const struct line **matches = NULL;
    size_t count = 0, wanted = (size_t)option_or(action->request->nth, 1);
    search_query(action->request, &query, action->error);
    for (int64_t deadline = clock_now() + (run->sent ? APPEAR_MS : 0);;) {
        if (!read_with_scene(run, action, &tree))
            return false;
        count = find_matches(action, &query, &tree.listing, &matches);
        if (count >= wanted && match_is_exact(&query, matches[0]))
            break;
        // An exact name that is out of sight beats a part of one that is not.
        if (!scene_tree_search(call, &action->scene, query.name,
                               MAX_OF(wanted, (size_t)SOUGHT_ROWS), &tree, action->error))
            return false;
        count = find_matches(action, &query, &tree.listing, &matches);
        if (count >= wanted || !clock_left(deadline))
            break;
        run->changes |= desktop->watch.wait(clock_now() + APPEAR_RECHECK_MS);
        if (!ticket_check(&call->ticket, action->error) ||
            !scene_read(call, run->before.target->id, &action->scene, action->error))
            return false;
    }
    if (count == 0)
        return refuse_absent(action, &query, &tree);
    if (count < wanted || (count > 1 && !action->request->nth.given))
        return refuse_matches(action, matches, count);
    // A part of a name that is unique so far may not be, or may be another's whole name.
    if (tree.listing.truncated && !match_is_exact(&query, matches[0]))
        return FAIL(
            action->error, ERR_AMBIGUOUS,
            "the window is too large to search whole, so give the exact name, such as that of %s",
            render_brief(&call->arena, matches[0]));
    // A dialog that the step is aimed into is one that the batch expected.
    struct line *chosen = arena_alloc(&call->arena, sizeof *chosen);
    *chosen = *matches[wanted - 1];
    action->line = chosen;
    if (observation_member(known(run), chosen->element.window) && !guard_layout(action))
        return false;
    remember(run, &action->scene, (struct listing){chosen, 1, NULL});
    action->basis = run->live.observation;
    return true;
}

// Some applications open their dialogs as windows that belong to no other.
static bool check_no_stray_window(const struct run *run, const struct action *action) {
    struct known_list opened =
        known_list_except(&run->call->arena, &action->scene.window_set, &run->before.window_set);
    for (size_t i = 0; i < opened.count; i++) {
        const struct window *window = &opened.items[i]->window;
        if (window->process.pid == run->before.members[0].process.pid &&
            !scene_member(&action->scene, window->handle))
            return FAIL(action->error, ERR_WINDOW_CHANGED, "the window %s has opened",
                        quoted(&run->call->arena, window->title, 80));
    }
    return true;
}

static void watch_scene(struct run *run, const struct scene *scene) {
    if (run->watching)
        desktop->watch.end();
    run->watching = scene != NULL;
    if (scene)
        desktop->watch.begin(scene->members, scene->count);
}

static bool wait_in_step(struct run *run, const struct request *step, struct effect *effect) {
    struct error *error = &run->result->error;
    const char *window = run->before.target->id;
    struct scene scene;
    watch_scene(run, NULL);
    bool held = search_wait(run->call, window, step, error);
    // A wait that is cut short leaves the call out of the queue.
    queue_hold(&run->call->ticket);
    if (!held || !authorise_input(error))
        return false;
    if (observations_input_count() != run->input_count)
        return FAIL(error, ERR_STALE_OBSERVATION, "another agent sent input during the wait");
    if (scene_read(run->call, window, &scene, error))
        remember(run, &scene, (struct listing){0});
    effect->status = STATUS_OBSERVED;
    return true;
}

static bool act_in_step(struct run *run, const struct request *step, struct effect *effect,
                        bool last) {
    struct action action = {run->call,
                            step,
                            run->result->basis,
                            effect,
                            &run->result->error,
                            .follows_input = run->sent,
                            .precedes_steps = !last};
    if (!scene_read(run->call, run->before.target->id, &action.scene, action.error))
        return run->sent && action.error->code == ERR_WINDOW_UNKNOWN &&
               FAIL(action.error, ERR_WINDOW_UNKNOWN,
                    "the window has closed; to go on after a dialog, give the steps to its owner");
    if (!check_no_stray_window(run, &action))
        return false;
    watch_scene(run, &action.scene);
    action.layout = known(run);
    if ((is_named(step) && !resolve_name(run, &action)) || !pipeline_resolve(&action))
        return false;
    // A point holds only while the window is as it was observed.
    action.layout = action.spot.surface.handle ? NULL : known(run);
    if (!guard_layout(&action))
        return false;
    bool done = pipeline_perform(&action, last ? SETTLE_PIXELS : SETTLE_WINDOWS, &run->changes);
    run->sent |= action.sent;
    run->input_count = observations_input_count();
    run->expectation = action.expectation;
    // The next step must not overtake a button that a key has begun to press.
    for (int64_t until = clock_now() + KEYED_BUTTON_MS;
         done && !last && action.expectation.patience && clock_left(until);)
        if (desktop->watch.wait(until) & CHANGE_WINDOWS)
            return settle(&action.scene, SETTLE_PIXELS, &run->changes, action.error);
    return done;
}

void batch_run_steps(struct call *call, const struct request *request, struct result *result) {
    struct run run = {call, request, result, .input_count = observations_input_count()};
    if (!pipeline_open(call, request, result, &run.before) || !rehearse_and_authorise(&run))
        return;
    result->steps = arena_alloc(&call->arena, request->step_count * sizeof *result->steps);
    bool done = true, verified = true;
    while (done && result->completed < request->step_count) {
        const struct request *step = &request->steps[result->step_count];
        struct effect *effect = &result->steps[result->step_count++];
        done = step->verb == VERB_WAIT_FOR
                   ? wait_in_step(&run, step, effect)
                   : act_in_step(&run, step, effect, result->step_count == request->step_count);
        result->completed += done;
        verified &= effect->status != STATUS_DISPATCHED;
    }
    if (done)
        result->effect.status = !run.sent  ? STATUS_OBSERVED
                                : verified ? STATUS_VERIFIED
                                           : STATUS_DISPATCHED;
    else
        result->effect.status = run.sent ? STATUS_OUTCOME_UNKNOWN : STATUS_REJECTED;
    if (!done)
        in_step(&result->error, result->completed);
    result->effect.via = run.sent ? "steps" : NULL;
    if (!run.watching)
        watch_scene(&run, &run.before);
    if (run.sent || done)
        pipeline_close(call, request, result, &run.before, run.expectation, run.changes);
    watch_scene(&run, NULL);
    window_state_finish(&run.live);
}
