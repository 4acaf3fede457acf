#include "change/difference.h"

#include <string.h>

#include "desktop/watch.h"
#include "observe/picture.h"

bool same_tree(const struct listing *a, const struct listing *b, bool but_focus) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++) {
        const struct line *x = &a->lines[i], *y = &b->lines[i];
        if (x->index != y->index || strcmp(x->label, y->label) != 0 ||
            !element_same_value(&x->element, &y->element) || !rect_equal(x->visible, y->visible) ||
            (x->element.states ^ y->element.states) & ~(but_focus ? STATE_FOCUSED : 0))
            return false;
    }
    return a->count == b->count;
}

bool same_pixels(const struct observation *a, const struct observation *b, unsigned changes) {
    if (a->has_image && b->has_image && rect_equal(a->mapping.source, b->mapping.source))
        return a->image_checksum == b->image_checksum;
    return !(changes & CHANGE_CONTENT);
}

bool was_redrawn(struct call *call, const struct observation *then) {
    struct error ignored;
    struct scene scene;
    struct picture picture;
    struct mapping mapping = then->mapping;
    if (!then->has_image || then->partial || !scene_read(call, then->window, &scene, &ignored) ||
        !rect_same_size(scene.bounds, mapping.source))
        return false;
    mapping.source = scene.bounds;
    if (!picture_take(&scene, &mapping, &picture, &ignored))
        return false;
    bool redrawn = image_checksum(&picture.image) != then->image_checksum;
    picture_finish(&picture);
    return redrawn;
}
