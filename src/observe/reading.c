#include "observe/reading.h"

#include "desktop/search.h"

static bool has_terminal(const struct element *root) {
    for (const struct element *at = root; at; at = element_following(at, root))
        if (at->role == ROLE_TERMINAL)
            return true;
    return false;
}

// Each window remembers a focus of its own, but keys reach only one.
static const struct a11y_tree *tree_with_focus(const struct scene *scene,
                                               const struct a11y_tree *trees) {
    const struct window *holder = scene_member(scene, scene->survey.focus.window);
    if (holder && trees[holder - scene->members].focused)
        return &trees[holder - scene->members];
    return &trees[scene_keyboard_window(scene) - scene->members];
}

struct sought {
    const char *text;
    size_t rows;
};

static bool read_parts(struct call *call, const struct scene *scene, const struct sought *sought,
                       struct reading *reading, struct error *error) {
    struct arena *arena = &call->arena;
    struct a11y_tree *trees = arena_alloc(arena, scene->count * sizeof *trees);
    struct part *parts = arena_alloc(arena, scene->count * sizeof *parts);
    const char *truncated = NULL;
    *reading = (struct reading){0};
    if (scene->members[0].minimized)
        error_set(&reading->failure, ERR_FAILED, "the window is minimised or on another workspace");
    bool hung = false;
    for (size_t i = 0; i < scene->count; i++) {
        const struct window *member = &scene->members[i];
        parts[i].window = member;
        struct error failure;
        if (member->minimized || hung)
            continue;
        if (sought
                ? !a11y_search_tree(arena, member, sought->text, sought->rows, &trees[i], &failure)
                : !a11y_read_tree(arena, member, &trees[i], &failure)) {
            trees[i] = (struct a11y_tree){0};
            hung = failure.code == ERR_TIMEOUT;
            if (hung || window_is_framed(member))
                reading->failure = failure;
        } else if (has_terminal(trees[i].root)) {
            survey_deny_terminal(survey_by_handle(&scene->survey, member->handle)->id);
            return FAIL(error, ERR_APP_DENIED,
                        "that window may not be used: it has a terminal in it");
        }
        parts[i].root = trees[i].root;
        truncated = trees[i].truncated ? trees[i].truncated : truncated;
    }
    const struct a11y_tree *active = tree_with_focus(scene, trees);
    for (size_t i = 0; i < scene->count; i++)
        if (&trees[i] != active && trees[i].focused)
            trees[i].focused->states &= ~STATE_FOCUSED;
    listing_build(arena, parts, scene->count, sought != NULL, &reading->listing);
    reading->listing.truncated = truncated;
    reading->selected_text = active->selected_text;
    return true;
}

bool reading_take(struct call *call, const struct scene *scene, struct reading *reading,
                  struct error *error) {
    return read_parts(call, scene, NULL, reading, error);
}

bool reading_search(struct call *call, const struct scene *scene, const char *text, size_t rows,
                    struct reading *reading, struct error *error) {
    return read_parts(call, scene, &(struct sought){text, rows}, reading, error);
}
