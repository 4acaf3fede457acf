#include "observe/indices.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { REMEMBERED_LIMIT = 20000 };

static struct register_of {
    struct register_of *next;
    char window[WINDOW_ID_SIZE];
    // From key to index, least recently seen first.
    json_t *indices;
    int last_index;
} *registers;

// Also drops those of windows that have closed.
static struct register_of *find_register(const struct scene *scene) {
    struct register_of *found = NULL;
    for (struct register_of **at = &registers; *at;) {
        struct register_of *entry = *at;
        if (window_set_by_id(&scene->window_set, entry->window)) {
            found = strcmp(entry->window, scene->target->id) == 0 ? entry : found;
            at = &entry->next;
        } else {
            *at = entry->next;
            json_decref(entry->indices);
            free(entry);
        }
    }
    if (!found) {
        found = memory_alloc(sizeof *found);
        *found = (struct register_of){registers, "", json_object()};
        memcpy(found->window, scene->target->id, WINDOW_ID_SIZE);
        registers = found;
    }
    return found;
}

void indices_assign(const struct scene *scene, struct listing *listing) {
    struct register_of *entry = find_register(scene);
    for (size_t i = 0; i < listing->count; i++) {
        struct line *line = &listing->lines[i];
        const json_t *known = json_object_get(entry->indices, line->element.key);
        // The window itself is 0, even if a search numbered others first.
        bool itself = line_is_window(line) && line->surface == scene->target->window.handle;
        line->index = known ? (int)json_integer_value(known) : itself ? 0 : ++entry->last_index;
        json_object_del(entry->indices, line->element.key);
        json_object_set_new_nocheck(entry->indices, line->element.key, json_integer(line->index));
    }
    while (json_object_size(entry->indices) > REMEMBERED_LIMIT)
        json_object_del(entry->indices, json_object_iter_key(json_object_iter(entry->indices)));
}

const char *indices_key(const struct scene *scene, int index) {
    json_t *indices = find_register(scene)->indices;
    for (void *at = json_object_iter(indices); at; at = json_object_iter_next(indices, at))
        if (json_integer_value(json_object_iter_value(at)) == index)
            return json_object_iter_key(at);
    return NULL;
}

bool indices_know(const struct scene *scene) {
    return json_object_size(find_register(scene)->indices) > 0;
}
