#include "observe/scene_tree.h"

#include "desktop/desktop.h"

static bool has_terminal(const struct element *root) {
    for (const struct element *at = root; at; at = element_following(at, root))
        if (at->role == ROLE_TERMINAL)
            return true;
    return false;
}

// Each window remembers a focus of its own, but keys reach only one.
static const struct a11y_tree *tree_with_focus(const struct scene *scene,
                                               const struct a11y_tree *trees) {
    const struct window *holder = scene_member(scene, scene->window_set.focus.window);
    if (holder && trees[holder - scene->members].focused)
        return &trees[holder - scene->members];
    return &trees[scene_keyboard_window(scene) - scene->members];
}

struct sought {
    const char *text;
    size_t rows;
};

static bool read_parts(struct call *call, const struct scene *scene, const struct sought *sought,
                       struct scene_tree *tree, struct error *error) {
    struct arena *arena = &call->arena;
    struct a11y_tree *trees = arena_alloc(arena, scene->count * sizeof *trees);
    struct part *parts = arena_alloc(arena, scene->count * sizeof *parts);
    const char *truncated = NULL;
    *tree = (struct scene_tree){0};
    if (scene->members[0].minimized)
        error_set(&tree->failure, ERR_FAILED, "the window is minimised or on another workspace");
    bool hung = false;
    for (size_t i = 0; i < scene->count; i++) {
        const struct window *member = &scene->members[i];
        parts[i].window = member;
        struct error failure;
        if (member->minimized || hung)
            continue;
        if (sought ? !desktop->a11y.search_tree(arena, member, sought->text, sought->rows,
                                                &trees[i], &failure)
                   : !desktop->a11y.read_tree(arena, member, &trees[i], &failure)) {
            trees[i] = (struct a11y_tree){0};
            hung = failure.code == ERR_TIMEOUT;
            if (hung || window_is_framed(member))
                tree->failure = failure;
        } else if (has_terminal(trees[i].root)) {
            window_set_deny_terminal(window_set_by_handle(&scene->window_set, member->handle)->id);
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
    listing_build(arena, parts, scene->count, sought != NULL, &tree->listing);
    tree->listing.truncated = truncated;
    tree->selected_text = active->selected_text;
    return true;
}

bool scene_tree_read(struct call *call, const struct scene *scene, struct scene_tree *tree,
                     struct error *error) {
    return read_parts(call, scene, NULL, tree, error);
}

bool scene_tree_search(struct call *call, const struct scene *scene, const char *text, size_t rows,
                       struct scene_tree *tree, struct error *error) {
    return read_parts(call, scene, &(struct sought){text, rows}, tree, error);
}
