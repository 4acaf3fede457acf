// Memory that is released all at once. A zeroed arena is ready for use. Not thread-safe.
#pragma once

#include <stddef.h>

#include "base/format.h"

struct arena {
    struct arena_block *blocks;
};

void arena_finish(struct arena *arena);
// Moves all that `from` holds into `arena`, leaving `from` empty.
void arena_adopt(struct arena *arena, struct arena *from);

// Zeroed.
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
char *arena_strdup(struct arena *arena, const char *text);
// Copies exactly `length` bytes and terminates them.
char *arena_strndup(struct arena *arena, const char *text, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

// Returns `items`, or a larger copy, with room for one more than `count`. The array must have been
// grown from NULL by this function alone, since its capacity is implied by its count.
void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size)
    __attribute__((returns_nonnull));
