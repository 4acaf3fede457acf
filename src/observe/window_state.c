#include "observe/window_state.h"

#include <string.h>

#include "base/clock.h"
#include "base/thread.h"
#include "image/annotate.h"
#include "image/encode.h"
#include "observe/indices.h"
#include "observe/owner.h"
#include "observe/picture.h"
#include "overlay/cursor.h"
#include "tree/render.h"
#include "tree/vocabulary.h"

// A window that moves while it is read gives a tree and an image that disagree.
enum { ATTEMPTS = 3 };
// An application that took this long to answer after input may have redrawn meanwhile.
enum { SLOW_READ_MS = 60 };

struct exposure {
    const struct call *call;
    struct window_state *state;
    struct mapping mapping;
    struct picture picture;
    uint32_t checksum;
};

static void draw_trail(struct exposure *exposure) {
    const struct settings *settings = &exposure->call->settings;
    const struct trail *trail = &exposure->call->owner->trail;
    const struct known_window *target = exposure->state->scene.target;
    if (strcmp(trail->window, target->id) != 0)
        return;
    for (size_t i = trail->count; i-- > 0;) {
        struct point at = mapping_to_image(
            &exposure->mapping, (struct point){target->window.bounds.x + trail->points[i].x,
                                               target->window.bounds.y + trail->points[i].y});
        if (i == 0 && settings->fx_screenshot)
            cursor_stamp(exposure->picture.image.pixels, exposure->mapping.width,
                         exposure->mapping.height, at);
        if (i == 0 && settings->annotate_last_point)
            annotate_ring(&exposure->picture.image, at);
        else if (i > 0 && settings->fx_trail)
            annotate_dot(&exposure->picture.image, at);
    }
}

static void develop(struct exposure *exposure) {
    struct window_state *state = exposure->state;
    state->media_type = image_encode(&exposure->picture.image, &state->image);
    if (!state->media_type)
        error_set(&state->image_error, ERR_FAILED, "the image could not be encoded");
}

// Runs beside the reading of the tree, and goes as far as it can without it.
static void expose(void *context) {
    struct exposure *exposure = context;
    struct window_state *state = exposure->state;
    struct error error;
    if (!picture_take(&state->scene, &exposure->mapping, &exposure->picture, &error)) {
        state->image_error = error;
        return;
    }
    exposure->checksum = image_checksum(&exposure->picture.image);
    draw_trail(exposure);
    if (!state->options.grid)
        develop(exposure);
}

static struct observation *record(const struct call *call, const struct scene *scene,
                                  const struct mapping *mapping, struct listing listing) {
    struct observation *observation = observation_create();
    const struct window *window = &scene->target->window;
    memcpy(observation->window, scene->target->id, WINDOW_ID_SIZE);
    observation->title = arena_strdup(&observation->arena, window->title);
    observation->minimized = window->minimized;
    observation->active = scene_has_focus(scene);
    observation->dpi = window->dpi;
    observation->mapping = *mapping;
    observation->member_count = scene->count;
    observation->members = arena_alloc(&observation->arena, scene->count * sizeof(struct placed));
    for (size_t i = 0; i < scene->count; i++) {
        const struct window *member = &scene->members[i];
        observation->members[i] = (struct placed){member->handle, member->kind, member->bounds};
    }
    observation->refuses_points = call->blind;

    indices_assign(scene, &listing);
    observation->listing = listing_copy(&observation->arena, &listing);
    for (size_t i = 0; i < listing.count; i++) {
        struct line *line = &observation->listing.lines[i];
        line->text =
            render_line(&observation->arena, line, mapping_rect_to_image(mapping, line->visible));
    }
    render_trim(&observation->listing);
    return observation;
}

// Whether a dialog or menu lies over the middle of it.
static bool is_overlaid(const struct observation *observation, const struct line *line) {
    for (size_t i = observation->member_count;
         i > 0 && observation->members[i - 1].handle != line->surface; i--)
        if (rect_contains(observation->members[i - 1].bounds, rect_centre(line->visible)))
            return true;
    return false;
}

static void lay_grid(struct call *call, struct observation *observation) {
    const struct listing *listing = &observation->listing;
    struct grid_target *targets = arena_alloc(&call->arena, listing->count * sizeof *targets);
    size_t count = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const struct line *line = &listing->lines[i];
        if (role_is_interactive(line->element.role) && !(line->element.states & STATE_DISABLED) &&
            !is_overlaid(observation, line))
            targets[count++] = (struct grid_target){
                mapping_rect_to_image(&observation->mapping, line->visible), line->index};
    }
    observation->grid = grid_layout(&observation->arena, observation->mapping.width,
                                    observation->mapping.height, targets, count);
}

static void keep_lines_in(struct listing *listing, struct rect area) {
    size_t kept = 1;
    for (size_t i = 1; i < listing->count; i++)
        if (rect_overlaps(listing->lines[i].visible, area))
            listing->lines[kept++] = listing->lines[i];
    listing->count = kept;
}

static void add_image(struct call *call, struct exposure *exposure, const struct scene *after) {
    struct window_state *state = exposure->state;
    struct observation *observation = state->observation;
    if (!state->image_error.code &&
        picture_is_private(&exposure->picture, after, &state->image_error) && state->options.grid) {
        lay_grid(call, observation);
        annotate_grid(&exposure->picture.image, &observation->grid);
        develop(exposure);
    }
    if (state->image_error.code) {
        buffer_finish(&state->image);
        observation->refuses_points = true;
        return;
    }
    state->method = exposure->picture.method;
    observation->has_image = true;
    observation->image_checksum = exposure->checksum;
    observation->visual_ready = owner_caret_holds(call->owner, observation->window);
}

// `*after` is the scene once the reading is done.
static bool attempt(struct call *call, struct window_state *state, struct scene *after,
                    struct error *error) {
    const struct scene *scene = &state->scene;
    struct rect corner = scene->target->window.bounds, crop = state->options.crop;
    struct rect source =
        rect_is_empty(crop) ? scene->bounds : rect_offset(crop, corner.x, corner.y);
    if (rect_is_empty(source))
        source.width = source.height = 1;
    struct exposure exposure = {call, state, mapping_fit(source, call->settings.max_image_pixels)};
    struct thread *thread = state->options.image ? thread_start(expose, &exposure) : NULL;
    struct scene_tree tree;
    int64_t slow = clock_now() + SLOW_READ_MS;
    bool read = scene_tree_read(call, scene, &tree, error);
    bool picture_is_old = state->options.follows_input && !clock_left(slow);
    if (thread)
        thread_join(thread);
    if (thread && read && picture_is_old && !state->image_error.code) {
        image_finish(&exposure.picture.image);
        buffer_finish(&state->image);
        expose(&exposure);
    }
    read = read && scene_read(call, scene->target->id, after, error);
    if (read) {
        if (!rect_is_empty(crop))
            keep_lines_in(&tree.listing, source);
        listing_trim(&tree.listing, call->settings.max_depth, call->settings.max_nodes);
        state->observation = record(call, scene, &exposure.mapping, tree.listing);
        state->observation->partial = !rect_is_empty(crop);
        state->observation->told_whole = state->options.text && rect_is_empty(crop);
        state->selected_text = tree.selected_text;
        state->tree_error = tree.failure;
        if (thread)
            add_image(call, &exposure, after);
    }
    image_finish(&exposure.picture.image);
    return read;
}

bool window_state_take(struct call *call, const char *window, struct state_options options,
                       struct window_state *state, struct error *error) {
    struct scene scene;
    options.image &= !call->blind;
    if (!scene_read(call, window, &scene, error))
        return false;
    for (int left = ATTEMPTS;;) {
        *state = (struct window_state){.scene = scene, .options = options};
        bool seen = attempt(call, state, &scene, error);
        if (seen && (--left == 0 || scene_same_layout(&state->scene, &scene)))
            return true;
        window_state_finish(state);
        if (!seen)
            return false;
    }
}

void window_state_of_lines(const struct scene *scene, const struct call *call,
                           struct listing listing, struct window_state *state) {
    struct mapping mapping = mapping_fit(scene->bounds, call->settings.max_image_pixels);
    *state = (struct window_state){record(call, scene, &mapping, listing), *scene, {.text = true}};
    state->observation->partial = true;
}

void window_state_finish(struct window_state *state) {
    observation_release(state->observation);
    buffer_finish(&state->image);
    *state = (struct window_state){0};
}
