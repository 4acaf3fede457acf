#include "act/result.h"

void result_finish(struct result *result) {
    sight_finish(&result->sight);
    observation_release(result->basis);
    result->basis = NULL;
}

void seen_list_add(struct arena *arena, struct seen_list *list, const struct seen *seen) {
    list->items = (const struct seen **)arena_grow(arena, (void *)list->items, list->count,
                                                   sizeof(const struct seen *));
    list->items[list->count++] = seen;
}

struct seen_list seen_list_except(struct arena *arena, const struct survey *survey,
                                  const struct survey *other) {
    struct seen_list list = {(const struct seen **)arena_alloc(arena, sizeof(const struct seen *)),
                             0};
    for (size_t i = 0; i < survey->count; i++)
        if (seen_is_listed(&survey->items[i]) &&
            !(other && survey_by_id(other, survey->items[i].id)))
            seen_list_add(arena, &list, &survey->items[i]);
    return list;
}
