#include "messages/result.h"

void result_finish(struct result *result) {
    window_state_finish(&result->state);
    observation_release(result->basis);
    result->basis = NULL;
}

void known_list_add(struct arena *arena, struct known_list *list,
                    const struct known_window *known) {
    list->items = (const struct known_window **)arena_grow(arena, (void *)list->items, list->count,
                                                           sizeof(const struct known_window *));
    list->items[list->count++] = known;
}

struct known_list known_list_except(struct arena *arena, const struct window_set *window_set,
                                    const struct window_set *other) {
    struct known_list list = {
        (const struct known_window **)arena_alloc(arena, sizeof(const struct known_window *)), 0};
    for (size_t i = 0; i < window_set->count; i++)
        if (known_window_is_listed(&window_set->items[i]) &&
            !(other && window_set_by_id(other, window_set->items[i].id)))
            known_list_add(arena, &list, &window_set->items[i]);
    return list;
}
