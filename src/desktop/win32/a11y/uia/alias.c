#include "desktop/win32/a11y/uia/alias.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/thread.h"

// The rows that were made lately.
static struct alias {
    uint64_t made;
    char *first_key;
} aliases[64];
static struct mutex lock;

const char *alias_first_key(struct job *job, const char *key) {
    uint64_t hash = hash_text(0, key);
    mutex_lock(&lock);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].first_key && aliases[i].made == hash)
            key = arena_strdup(&job->arena, aliases[i].first_key);
    mutex_unlock(&lock);
    return key;
}

void alias_add(const char *made, const char *first_key) {
    static size_t next;
    if (strcmp(made, first_key) == 0)
        return;
    mutex_lock(&lock);
    // The list may have given the row another container since it was last made.
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].first_key && strcmp(aliases[i].first_key, first_key) == 0)
            aliases[i].made = 0;
    struct alias *alias = &aliases[next++ % COUNT_OF(aliases)];
    free(alias->first_key);
    *alias = (struct alias){hash_text(0, made), memory_strdup(first_key)};
    mutex_unlock(&lock);
}
