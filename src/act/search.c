#include "act/search.h"

#include "act/look.h"
#include "base/clock.h"
#include "base/memory.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { FIND_LIMIT = 20, WAIT_MS = 10000, RECHECK_MS = 30 };

bool search_query(const struct request *request, struct query *query, struct error *error) {
    *query = (struct query){request->name && *request->name ? request->name : NULL,
                            option_or(request->role, ROLE_COUNT)};
    return query->name || request->role.given ||
           FAIL(error, ERR_INVALID_ARGUMENT, "name or role is required");
}

const char *search_describe(struct arena *arena, const struct query *query) {
    return arena_printf(arena, "%s %s",
                        query->role == ROLE_COUNT ? "an element" : ROLE_WORDS[query->role],
                        query->name ? quoted(arena, query->name, 80) : "of any name");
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
    if (!search_query(request, &query, error) || !look_open(call, request, &scene, error) ||
        !scene_tree_search(call, &scene, query.name, limit + 1, &tree, error) ||
        !ticket_check(&call->ticket, error))
        return;
    window_state_of_lines(&scene, call, best_matches(&call->arena, &query, &tree.listing, limit),
                          &result->state);
    result->state.tree_error = tree.failure;
    result->counts_matches = true;
    observation_publish(result->state.observation, call->owner);
    result->effect.status = STATUS_OBSERVED;
}

struct glance {
    bool holds;
    // Why some of the window could not be read.
    struct error failure;
};

// In an arena of its own, since a long wait looks many times.
static bool look_once(struct call *call, const char *window, const struct query *query, bool gone,
                      struct glance *glance, struct error *error) {
    struct arena kept = call->arena;
    const char *app = call->app;
    struct scene scene;
    struct scene_tree tree;
    const struct line **matches;
    call->arena = (struct arena){0};
    bool looked =
        scene_read(call, window, &scene, error) && scene_tree_read(call, &scene, &tree, error);
    if (looked && match_best(&call->arena, query, &tree.listing, &matches) > 0)
        glance->holds = !gone;
    else
        // What could not be read is not gone.
        glance->holds = looked && gone && !tree.failure.code && !tree.listing.truncated;
    if (looked)
        glance->failure = tree.failure;
    arena_finish(&call->arena);
    call->arena = kept;
    call->app = app;
    return looked;
}

bool search_wait(struct call *call, const char *window, const struct request *request,
                 struct error *error) {
    struct query query;
    int patience = option_or(request->timeout_ms, WAIT_MS);
    int64_t deadline = clock_now() + patience;
    if (!search_query(request, &query, error))
        return false;
    for (struct glance glance;;) {
        int64_t start = clock_now();
        if (!look_once(call, window, &query, request->gone.value, &glance, error))
            return request->gone.value && error->code == ERR_WINDOW_UNKNOWN;
        if (glance.holds)
            return true;
        if (!clock_left(deadline) && glance.failure.code)
            return FAIL(error, ERR_TIMEOUT,
                        "after %d ms, there is no telling whether %s is there: %s", patience,
                        search_describe(&call->arena, &query), glance.failure.message);
        if (!clock_left(deadline))
            return FAIL(error, ERR_TIMEOUT, "after %d ms, %s %s", patience,
                        search_describe(&call->arena, &query),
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
