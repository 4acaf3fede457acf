#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"

enum { BLOCK_SIZE = 16 * 1024, FIRST_CAPACITY = 8 };

struct arena_block {
    struct arena_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

void arena_finish(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void arena_adopt(struct arena *arena, struct arena *from) {
    struct arena_block **end = &from->blocks;
    while (*end)
        end = &(*end)->next;
    *end = arena->blocks;
    arena->blocks = from->blocks;
    from->blocks = NULL;
}

void *arena_alloc(struct arena *arena, size_t size) {
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = arena->blocks;
    if (!block || block->size - block->used < size) {
        size_t capacity = MAX_OF(size, (size_t)BLOCK_SIZE);
        block = memory_alloc(sizeof *block + capacity);
        block->size = capacity;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *arena_strdup(struct arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_strndup(struct arena *arena, const char *text, size_t length) {
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_printf(struct arena *arena, const char *format, ...) {
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_strndup(arena, buffer_text(&text), text.length);
    buffer_finish(&text);
    return copy;
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size) {
    if (count == 0)
        return arena_alloc(arena, FIRST_CAPACITY * item_size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
        return items;
    return memcpy(arena_alloc(arena, 2 * count * item_size), items, count * item_size);
}
