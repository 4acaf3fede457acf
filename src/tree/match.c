#include "tree/match.h"

#include <string.h>

#include "base/text.h"

static int rank_text(const char *wanted, const struct line *line) {
    const char *value = line->element.value ? line->element.value : "";
    if (text_equal_nocase(line->label, wanted))
        return strcmp(line->label, wanted) == 0 ? 5 : 4;
    if (text_equal_nocase(value, wanted))
        return 3;
    return text_contains_nocase(line->label, wanted) ? 2 : text_contains_nocase(value, wanted);
}

int match_rank(const struct query *query, const struct line *line) {
    if (query->role != ROLE_COUNT && query->role != line->element.role)
        return 0;
    int rank = query->name ? rank_text(query->name, line) : 1;
    bool caption = line->element.role == ROLE_TEXT || line->element.role == ROLE_GROUP ||
                   line->element.role == ROLE_IMAGE;
    return rank ? 2 * rank + !caption : 0;
}

size_t match_best(struct arena *arena, const struct query *query, const struct listing *listing,
                  const struct line ***matches) {
    *matches = arena_alloc(arena, listing->count * sizeof(const struct line *));
    size_t count = 0;
    int best = 1;
    for (size_t i = 0; i < listing->count; i++) {
        int rank = match_rank(query, &listing->lines[i]);
        if (rank > best) {
            best = rank;
            count = 0;
        }
        if (rank == best)
            (*matches)[count++] = &listing->lines[i];
    }
    return count;
}

bool match_is_exact(const struct query *query, const struct line *line) {
    return !query->name || text_equal_nocase(line->label, query->name);
}
