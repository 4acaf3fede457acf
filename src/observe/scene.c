#include "observe/scene.h"

#include "tree/render.h"

bool scene_read(struct call *call, const char *id, struct scene *scene, struct error *error) {
    *scene = (struct scene){0};
    const struct survey *survey = &scene->survey;
    if (!survey_read(call, &scene->survey, error))
        return false;
    const struct seen *target = survey_by_id(survey, id);
    if (!target)
        return FAIL(error, ERR_WINDOW_UNKNOWN, "there is no window %s; it may have been closed",
                    quoted(&call->arena, id, 40));
    call->app = target->window.app;
    if (target->denied)
        return FAIL(error, ERR_APP_DENIED, "that window may not be used: it is %s", target->denied);

    scene->target = target;
    scene->members = arena_alloc(&call->arena, survey->count * sizeof *scene->members);
    scene->members[scene->count++] = target->window;
    scene->bounds = target->window.bounds;
    for (size_t i = survey->count; i-- > 0 && !target->window.minimized;) {
        const struct seen *seen = &survey->items[i];
        if (seen == target || seen->denied || seen->window.minimized ||
            seen->window.kind == WINDOW_SHELL ||
            !survey_is_owned_by(survey, &seen->window, target->window.handle))
            continue;
        scene->members[scene->count++] = seen->window;
        scene->bounds = rect_union(scene->bounds, seen->window.bounds);
    }
    return true;
}

const struct window *scene_member(const struct scene *scene, window_handle handle) {
    for (size_t i = 0; i < scene->count; i++)
        if (scene->members[i].handle == handle)
            return &scene->members[i];
    return NULL;
}

bool scene_has_focus(const struct scene *scene) {
    return scene_member(scene, scene->survey.focus.window);
}

const struct window *scene_blocker(const struct scene *scene, window_handle handle) {
    // Over the whole desktop: a dialog that is denied, and so no member, blocks all the same.
    for (size_t i = 0; i < scene->survey.count; i++) {
        const struct window *window = &scene->survey.items[i].window;
        if (window->modal && window_is_framed(window) && !window->minimized &&
            survey_is_owned_by(&scene->survey, window, handle))
            return window;
    }
    return NULL;
}

const struct window *scene_keyboard_window(const struct scene *scene) {
    const struct seen *focused = survey_focused(&scene->survey);
    const struct window *window = focused ? scene_member(scene, focused->window.handle) : NULL;
    if (window)
        return window;
    const struct window *blocker = scene_blocker(scene, scene->members[0].handle);
    window = blocker ? scene_member(scene, blocker->handle) : NULL;
    return window ? window : &scene->members[0];
}

bool scene_is_covered(const struct scene *scene, const struct window *member) {
    for (size_t i = 0; i < scene->survey.count; i++) {
        const struct window *above = &scene->survey.items[i].window;
        if (above->handle == member->handle)
            return false;
        if (!above->minimized && !scene_member(scene, above->handle) &&
            rect_overlaps(above->bounds, member->bounds))
            return true;
    }
    return true;
}

bool scene_same_layout(const struct scene *a, const struct scene *b) {
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (a->members[i].handle != b->members[i].handle ||
            !rect_equal(a->members[i].bounds, b->members[i].bounds))
            return false;
    return a->count == b->count;
}
