#include "desktop/win32/a11y/objects.h"

#include <objbase.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/thread.h"
#include "desktop/accessibility.h"

// A generation holds more than a whole tree, so the latest tree is always within the two.
enum { GENERATION_SIZE = A11Y_ELEMENT_LIMIT + 1000, SLOT_COUNT = 8192 };

struct slot {
    uint64_t hash;
    IUnknown *object;
    long part;
};

struct generation {
    size_t count;
    struct slot slots[SLOT_COUNT];
};

static struct generation *young, *old;
static struct mutex lock;

void object_release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

// On a thread of its own, since releasing an object waits on its application.
static void release_generation(void *context) {
    struct generation *generation = context;
    HRESULT com = CoInitializeEx(NULL, COINIT_MULTITHREADED);
    for (size_t i = 0; i < SLOT_COUNT; i++)
        object_release(generation->slots[i].object);
    free(generation);
    if (SUCCEEDED(com))
        CoUninitialize();
}

static struct slot *slot_for(struct generation *generation, uint64_t hash) {
    size_t at = hash % SLOT_COUNT;
    while (generation->slots[at].object && generation->slots[at].hash != hash)
        at = (at + 1) % SLOT_COUNT;
    return &generation->slots[at];
}

void objects_keep(const char *key, void *object, long part) {
    IUnknown_AddRef((IUnknown *)object);
    uint64_t hash = hash_text(0, key);
    mutex_lock(&lock);
    if (!young || young->count >= GENERATION_SIZE) {
        if (old)
            thread_detach(thread_start(release_generation, old));
        old = young;
        young = memory_alloc(sizeof *young);
    }
    struct slot *slot = slot_for(young, hash);
    IUnknown *replaced = slot->object;
    young->count += !replaced;
    *slot = (struct slot){hash, object, part};
    mutex_unlock(&lock);
    object_release(replaced);
}

void *objects_find(const char *key, long *part) {
    uint64_t hash = hash_text(0, key);
    struct slot found = {0};
    mutex_lock(&lock);
    if (young)
        found = *slot_for(young, hash);
    if (!found.object && old)
        found = *slot_for(old, hash);
    if (found.object)
        IUnknown_AddRef(found.object);
    mutex_unlock(&lock);
    if (part)
        *part = found.part;
    return found.object;
}
