#include "look/search.h"

#include "look/look.h"
#include "base/clock.h"
#include "base/memory.h"
#include "observe/owner.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { FIND_LIMIT = 20, WAIT_MS = 10000, RECHECK_MS = 30 };

bool search_query(struct arena *arena, const struct request *request, enum strictness strictness,
                  struct query *query, struct error *error) {
    *query = query_make(arena, request->name, option_or(request->role, ROLE_COUNT), strictness);
    return query->name || request->role.given ||
           FAIL(error, ERR_INVALID_ARGUMENT, "name or role is required");
}

// The best `limit` matches, best first.
static struct listing best_matches(struct arena *arena, const struct query *query,
                                   const struct listing *all, size_t limit) {
    struct listing found = {arena_alloc(arena, limit * sizeof *found.lines), 0, all->truncated};
    int *ranks = arena_alloc(arena, all->count * sizeof *ranks), best = 0;
    for (size_t i = 0; i < all->count; i++) {
        ranks[i] = match_rank(query, &all->lines[i]);
        best = MAX_OF(best, ranks[i]);
    }
    for (int rank = best; rank > 0; rank--) {
        for (size_t i = 0; i < all->count; i++) {
            if (ranks[i] == rank && found.count == limit) {
                found.truncated = "limit";
            } else if (ranks[i] == rank) {
                found.lines[found.count] = all->lines[i];
                found.lines[found.count++].depth = 0;
            }
        }
    }
    return found;
}

void search_find(struct call *call, const struct request *request, struct result *result) {
    struct error *error = &result->error;
    struct query query;
    struct scene scene;
    struct scene_tree tree;
    size_t limit = (size_t)option_or(request->limit, FIND_LIMIT);
    if (!search_query(&call->arena, request, MATCH_ANY_PART, &query, error) ||
        !look_open(call, request, &scene, error) ||
        !scene_tree_search(call, &scene, query_core(&query), limit + 1, &tree, error) ||
        !ticket_check(&call->ticket, error))
        return;
    window_state_of_lines(&scene, call, best_matches(&call->arena, &query, &tree.listing, limit),
                          &tree.listing, &result->state);
    window_state_add_shades(&result->state);
    result->state.tree_error = tree.failure;
    result->counts_matches = true;
    observation_publish(result->state.observation, call->owner->id);
    result->effect.status = STATUS_OBSERVED;
}

struct finding {
    bool holds;
    // Why some of the window could not be read.
    struct error failure;
};

// In an arena of its own, since a long wait looks many times.
static bool look_once(struct call *call, const char *window, const struct query *query, bool gone,
                      struct finding *finding, struct error *error) {
    struct scratch scratch = scratch_begin(call);
    struct scene scene;
    struct scene_tree tree;
    const struct line **matches;
    bool looked =
        scene_read(call, window, &scene, error) && scene_tree_read(call, &scene, &tree, error);
    if (looked && match_best(&call->arena, query, &tree.listing, &matches) > 0)
        finding->holds = !gone;
    else
        // What could not be read is not gone.
        finding->holds = looked && gone && !tree.failure.code && !tree.listing.truncated;
    if (looked)
        finding->failure = tree.failure;
    scratch_drop(call, scratch);
    return looked;
}

bool search_wait(struct call *call, const char *window, const struct request *request,
                 struct error *error) {
    struct query query;
    int patience = option_or(request->timeout_ms, WAIT_MS);
    int64_t deadline = clock_now() + patience;
    if (!search_query(&call->arena, request, MATCH_ANY_PART, &query, error))
        return false;
    for (struct finding finding;;) {
        int64_t start = clock_now();
        if (!look_once(call, window, &query, request->gone.value, &finding, error))
            return request->gone.value && error->code == ERR_WINDOW_UNKNOWN;
        if (finding.holds)
            return true;
        if (!clock_left(deadline) && finding.failure.code)
            return FAIL(error, ERR_TIMEOUT,
                        "after %d ms, there is no telling whether %s is there: %s", patience,
                        query_describe(&call->arena, &query), finding.failure.message);
        if (!clock_left(deadline))
            return FAIL(error, ERR_TIMEOUT, "after %d ms, %s %s", patience,
                        query_describe(&call->arena, &query),
                        request->gone.value ? "is still there" : "has not appeared");
        // At least as long as the look took, so that the application and other agents get their
        // turn.
        int rest = MAX_OF(RECHECK_MS, (int)(clock_now() - start));
        if (!queue_rest(&call->ticket, MIN_OF(rest, clock_left(deadline)), error))
            return false;
    }
}

void search_wait_for(struct call *call, const struct request *request, struct result *result) {
    struct scene scene;
    if (!look_open(call, request, &scene, &result->error) ||
        !search_wait(call, request->window, request, &result->error))
        return;
    struct state_options options = {
        option_or(request->include_screenshot, call->settings.include_screenshot), true};
    if (!look_observe(call, request->window, options, result) && request->gone.value &&
        result->error.code == ERR_WINDOW_UNKNOWN) {
        known_list_add(&call->arena, &result->closed, scene.target);
        result->effect.status = STATUS_OBSERVED;
    }
}
