#include "observe/owner.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "control/presence_pointer.h"
#include "observe/observation.h"
#include "desktop/desktop.h"

static struct owner *owners;

struct owner *owner_get(uint64_t id, uint64_t client) {
    struct owner *owner = owners;
    while (owner && owner->id != id)
        owner = owner->next;
    if (!owner) {
        owner = memory_alloc(sizeof *owner);
        *owner = (struct owner){owners, id, client};
        owners = owner;
    }
    return owner;
}

void owner_forget_client(uint64_t client) {
    for (struct owner **at = &owners; *at;) {
        struct owner *owner = *at;
        if (owner->client == client) {
            *at = owner->next;
            observations_end_of(owner->id);
            free(owner);
        } else {
            at = &owner->next;
        }
    }
}

void owner_note_point(struct owner *owner, const char *window, struct point point) {
    struct trail *trail = &owner->trail;
    size_t kept = strcmp(trail->window, window) == 0 ? MIN_OF(trail->count, TRAIL_LENGTH - 1) : 0;
    memmove(trail->points + 1, trail->points, kept * sizeof point);
    trail->points[0] = point;
    trail->count = kept + 1;
    text_copy(trail->window, sizeof trail->window, window);
}

void owner_note_caret(struct owner *owner, const char *window) {
    owner->caret =
        (struct caret){"", observations_input_count(), desktop->window.focus(), pointer_as_left()};
    text_copy(owner->caret.window, sizeof owner->caret.window, window);
}

bool owner_caret_holds(const struct owner *owner, const char *window) {
    const struct caret *caret = &owner->caret;
    if (strcmp(caret->window, window) != 0 || caret->input_count != observations_input_count())
        return false;
    struct focus focus = desktop->window.focus();

    return focus.window == caret->focus.window && focus.control == caret->focus.control &&
           point_equal(pointer_as_left(), caret->pointer);
}
