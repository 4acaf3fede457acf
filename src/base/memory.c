#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *require(void *block) {
    if (!block) {
        fputs("deskhand: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_alloc(size_t size) {
    return require(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
    return require(realloc(block, size ? size : 1));
}

char *memory_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_alloc(size), text, size);
}
