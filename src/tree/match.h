// Choosing elements by name and role.
#pragma once

#include "tree/listing.h"

struct query {
    // NULL for any name.
    const char *name;
    // ROLE_COUNT for any role.
    enum role role;
};

// Higher is better, and 0 is no match. A name beats a value, the whole of it beats a part, and a
// control beats a label of the same name.
int match_rank(const struct query *query, const struct line *line);
// The lines that share the best rank, in order.
size_t match_best(struct arena *arena, const struct query *query, const struct listing *listing,
                  const struct line ***matches);
// Whether no element could match much better.
bool match_is_exact(const struct query *query, const struct line *line);
