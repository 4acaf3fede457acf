#include "act/target.h"

#include "base/memory.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

enum { SNAP_LIMIT_DIP = 140 };

static bool find_line(struct action *action, int index) {
    action->line = listing_by_index(&action->basis->listing, index);
    return action->line ||
           FAIL(action->error, ERR_ELEMENT_UNKNOWN, "that observation has no element %d", index);
}

bool target_element(struct action *action) {
    const struct request *request = action->request;
    action->needs |= NEEDS_ELEMENT;
    if (!action->line && !request->element_index.given)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "element_index is required");
    return action->line || find_line(action, request->element_index.value);
}

bool target_spot(struct action *action, struct point in_image, struct spot *spot) {
    const struct observation *basis = action->basis;
    if (basis->refuses_points)
        return FAIL(action->error, ERR_SCREENSHOT_REQUIRED,
                    "no screenshot could be given with that observation, so it has no coordinates");
    if (!mapping_contains(&basis->mapping, in_image))
        return FAIL(action->error, ERR_POINT_OUTSIDE, "%d,%d is outside the image, which is %dx%d",
                    in_image.x, in_image.y, basis->mapping.width, basis->mapping.height);
    struct point point = mapping_to_screen(&basis->mapping, in_image);
    for (size_t i = basis->member_count; i-- > 0;) {
        struct placed member = basis->members[i];
        if (member.kind != WINDOW_TOOLTIP && rect_contains(member.bounds, point)) {
            *spot = (struct spot){member, {point.x - member.bounds.x, point.y - member.bounds.y}};
            return true;
        }
    }
    return FAIL(action->error, ERR_POINT_OUTSIDE, "%d,%d is in the grey area beside the window",
                in_image.x, in_image.y);
}

static long long area_of(const struct line *line) {
    return (long long)line->visible.width * line->visible.height;
}

const struct line *target_under(const struct observation *basis, const struct spot *spot) {
    struct point point = {spot->surface.bounds.x + spot->offset.x,
                          spot->surface.bounds.y + spot->offset.y};
    const struct line *smallest = NULL;
    for (size_t i = 0; i < basis->listing.count; i++) {
        const struct line *line = &basis->listing.lines[i];
        if (line->surface == spot->surface.handle && role_is_interactive(line->element.role) &&
            rect_contains(line->visible, point) &&
            (!smallest || area_of(line) <= area_of(smallest)))
            smallest = line;
    }
    return smallest;
}

static bool target_marker(struct action *action) {
    const struct observation *basis = action->basis;
    struct arena *arena = &action->call->arena;
    if (basis->grid.count == 0)
        return FAIL(
            action->error, ERR_SCREENSHOT_REQUIRED,
            "that observation has no markers; they come with a screenshot that has the grid");
    const struct marker *marker = grid_find(&basis->grid, action->request->marker);
    if (!marker)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "marker %s is not on that screenshot",
                    quoted(arena, action->request->marker, 20));
    if (!target_spot(action, marker->at, &action->spot))
        return false;
    const struct line *under = rect_is_empty(marker->frame)
                                   ? target_under(basis, &action->spot)
                                   : listing_by_index(&basis->listing, marker->index);
    if (under &&
        MIN_OF(under->visible.width, under->visible.height) * 96 <= SNAP_LIMIT_DIP * basis->dpi) {
        action->line = under;
        action->needs |= NEEDS_ELEMENT;
        action->effect->note =
            arena_printf(arena, "%s snapped to the centre of [%d] %s", marker->label, under->index,
                         render_brief(arena, under));
    }
    return true;
}

bool target_for_pointer(struct action *action) {
    const struct request *request = action->request;
    bool element = action->line || request->element_index.given,
         point = request->x.given || request->y.given;
    int ways = (request->marker != NULL) + element + point;
    action->needs |= NEEDS_POINTER;
    if (ways == 0 || (ways > 1 && !request->app_set))
        return FAIL(action->error, ERR_INVALID_ARGUMENT,
                    "give exactly one of element_index, %sx with y",
                    request->verb == VERB_SCROLL ? "or " : "marker, or ");
    if (request->marker)
        return target_marker(action);
    if (element)
        return target_element(action);
    if (!request->x.given || !request->y.given)
        return FAIL(action->error, ERR_INVALID_ARGUMENT, "x and y must be given together");
    return target_spot(action, (struct point){request->x.value, request->y.value}, &action->spot);
}

const char *target_describe(struct action *action) {
    struct arena *arena = &action->call->arena;
    if (action->line)
        return render_brief(arena, action->line);
    const struct line *under = target_under(action->basis, &action->spot);
    return arena_printf(arena, "the point %d,%d%s%s", action->spot.offset.x, action->spot.offset.y,
                        under ? " on " : "", under ? render_brief(arena, under) : "");
}
