#include "gate/pixel_check.h"

#include "desktop/desktop.h"
#include "gate/spot_check.h"
#include "observe/picture.h"

enum { FOOTPRINT_X_DIP = 48, FOOTPRINT_Y_DIP = 14, GOOD_FOR_MS = 100 };
// A difference gets this long to pass, as a redraw does, or to prove itself a moving picture.
enum { SAMPLES = 6, SAMPLE_MS = 45, MOVING_SAMPLES = 3 };

static void add_footprint(struct gate *gate, struct rect area) {
    struct footprints *footprints = gate->footprints;
    footprints->areas = arena_grow(&gate->call->arena, footprints->areas, footprints->count,
                                   sizeof *footprints->areas);
    footprints->areas[footprints->count++] = area;
}

void footprints_add(struct gate *gate, struct point from, struct point to) {
    int x = FOOTPRINT_X_DIP * gate->basis->dpi / 96, y = FOOTPRINT_Y_DIP * gate->basis->dpi / 96;
    add_footprint(gate, rect_union((struct rect){from.x - x, from.y - y, 2 * x, 2 * y},
                                   (struct rect){to.x - x, to.y - y, 2 * x, 2 * y}));
}

void footprints_add_text(struct gate *gate) {
    const struct footprints *footprints = gate->footprints;
    struct rect scene = gate->scene.bounds;
    if (gate->focused && gate->focused->states & STATE_EDITABLE) {
        add_footprint(gate, gate->focused->bounds);
    } else if (footprints->count) {
        struct rect last = footprints->areas[footprints->count - 1];
        add_footprint(gate, (struct rect){scene.x, last.y, scene.width, last.height});
    }
}

static bool is_vouched_for(const struct aim *aim) {
    const struct observation *basis = aim->basis;
    for (const struct line *line = NULL;
         (line = next_line_at(&basis->whole, aim->spot.surface.handle, spot_as_observed(&aim->spot),
                              line));) {
        const struct element *element = &line->element;
        if (element->states & STATE_EDITABLE
                ? element->role != ROLE_CELL && !observation_is_editor(basis, element)
                : *line->label && element->role != ROLE_IMAGE)
            return true;
    }
    return false;
}

struct watch {
    struct gate *gate;
    const struct observation *basis;
    // The observation's, moved along with the window.
    struct mapping mapping;
    struct comparison comparison;
    struct rect *ignored;
};

static void ignore(struct watch *watch, const struct mapping *mapping, struct rect area) {
    size_t count = watch->comparison.ignored_count++;
    watch->ignored = arena_grow(&watch->gate->call->arena, watch->ignored, count, sizeof area);
    // An edge lies between two pixels.
    area = (struct rect){area.x - 1, area.y - 1, area.width + 1, area.height + 1};
    watch->ignored[count] = mapping_rect_to_image(mapping, area);
    watch->comparison.ignored = watch->ignored;
}

static struct watch begin_watch(struct gate *gate, const struct aim *aim) {
    const struct observation *basis = aim->basis;
    struct point then = spot_as_observed(&aim->spot);
    struct watch watch = {gate, basis, basis->mapping};
    watch.mapping.source =
        rect_offset(basis->mapping.source, aim->at.x - then.x, aim->at.y - then.y);
    watch.comparison = (struct comparison){
        mapping_to_image(&basis->mapping, then),
        basis->dpi / 96.0 * basis->mapping.width / basis->mapping.source.width,
        .allows_highlight = gate->follows_input || gate->inputs > 0 ||
                            basis->active != scene_has_focus(&gate->scene) ||
                            !point_equal(basis->pointer, desktop->input.pointer())};
    for (size_t i = 0; i < gate->footprints->count; i++)
        ignore(&watch, &watch.mapping, gate->footprints->areas[i]);
    for (size_t i = 0; i < basis->member_count && basis->shades_have_tooltips; i++)
        if (basis->members[i].kind == WINDOW_TOOLTIP)
            ignore(&watch, &basis->mapping, basis->members[i].bounds);
    return watch;
}

static bool sample(struct watch *watch, struct picture *picture) {
    const struct scene *scene = &watch->gate->scene;
    struct error failure;
    if (!picture_take(scene, &watch->mapping, picture, &failure))
        return FAIL(watch->gate->error, ERR_SCREENSHOT_REQUIRED,
                    "there is no telling what is at that point now: %s", failure.message);
    for (size_t i = 0; i < scene->count && picture->shades_have_tooltips; i++)
        if (scene->members[i].kind == WINDOW_TOOLTIP)
            ignore(watch, &watch->mapping, scene->members[i].bounds);
    return true;
}

// An older observation has only a checksum of the whole image left.
static bool is_as_observed(struct watch *watch, const struct picture *picture) {
    const struct shades *then = &watch->basis->shades;
    if (!then->values)
        return image_checksum(&picture->image) == watch->basis->image_checksum;
    if (shades_differ(then, &picture->shades, watch->comparison))
        return false;
    // Only its row tells one of a list's buttons from the others.
    struct comparison row = watch->comparison;
    row.spans_row = true;
    if (!shades_differ(then, &picture->shades, row) || !shades_repeat(then, row))
        return true;
    watch->comparison = row;
    return false;
}

static bool compare(struct watch *watch) {
    struct gate *gate = watch->gate;
    struct picture last = {0}, picture;
    bool same = false;
    int moves = 0, taken = 0;
    for (; !same && moves < MOVING_SAMPLES && taken < SAMPLES; taken++) {
        if ((taken && !ticket_sleep(&gate->call->ticket, SAMPLE_MS, gate->error)) ||
            !sample(watch, &picture))
            break;
        same = is_as_observed(watch, &picture);
        moves += taken && shades_differ(&last.shades, &picture.shades, watch->comparison);
        picture_finish(&last);
        last = picture;
    }
    picture_finish(&last);
    if (!same && moves == MOVING_SAMPLES)
        gate->note = "the picture at that point keeps moving, so it could not be checked";
    return same || moves == MOVING_SAMPLES ||
           (taken == SAMPLES &&
            FAIL(gate->error, ERR_ELEMENT_CHANGED,
                 "what is drawn around that point has changed since the observation"));
}

bool needs_pixels(const struct aim *aim) {
    const struct observation *basis = aim->basis;
    return !aim->line && basis && (basis->shades.values || basis->has_image) &&
           !is_vouched_for(aim);
}

bool check_pixels(struct gate *gate, struct aim *aim) {
    if (!needs_pixels(aim) || clock_left(aim->pixels_good_until))
        return true;
    struct watch watch = begin_watch(gate, aim);
    if (!compare(&watch))
        return false;
    aim->pixels_good_until = clock_now() + GOOD_FOR_MS;
    return true;
}
