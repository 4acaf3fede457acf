// One action on its way through the pipeline, and what each kind of action adds to it.
#pragma once

#include "act/request.h"
#include "act/result.h"
#include "desktop/accessibility.h"
#include "desktop/input.h"

// The checks that the pipeline makes just before `send`.
enum need {
    NEEDS_ELEMENT = 1 << 0,  // `line` is still that element, and enabled
    NEEDS_POINTER = 1 << 1,  // the window is in front, and a click at `at` would reach it
    NEEDS_KEYBOARD = 1 << 2, // the window is in front, and has the focus
    NEEDS_FRONT = 1 << 3,
    ANY_LAYOUT = 1 << 4, // it is aimed at the window as a whole, whatever its size
};

// A point as it was observed, from the corner of the window that was under it.
struct spot {
    struct placed surface;
    struct point offset;
};

// What to wait for before an action that shows no effect yet is reported as it stands.
struct expectation {
    // In milliseconds; 0 for the usual.
    int patience;
    // Its effect may show in the pixels alone. Otherwise these count only where there is no tree,
    // since a button lights up whether or not its work is done.
    bool in_pixels;
};

struct action {
    struct call *call;
    const struct request *request;
    const struct observation *basis;
    struct effect *effect;
    struct error *error;
    // It is a step after the first, so the observation is no longer expected to hold.
    bool follows_input;
    // It is a step before the last, so it may not settle for less than was asked.
    bool precedes_steps;
    // For a step after the first, what the window's dialogs are checked against instead.
    const struct observation *layout;

    // Set by `resolve`.
    unsigned needs;
    // The element that it is aimed at, as observed; else, for the pointer, `spot` is.
    const struct line *line;
    struct spot spot, end_spot;
    struct chord chord;
    unsigned element_action;
    // For the person who is asked to approve it.
    const char *description;

    // Set by the checks.
    struct scene scene;
    struct line now;
    struct point at;
    window_handle surface;
    struct element *focused;
    bool has_devices, has_aimed;

    // Set by `send`.
    bool sent;
    // It may have placed a caret, or leaves one where it was.
    bool keeps_caret;
    // The control to read back, what it held, and what it should hold.
    const struct element *subject;
    struct a11y_text before, expected;
    struct expectation expectation;
};

struct verb_steps {
    // Reads the request against the observation, without looking at the desktop.
    bool (*resolve)(struct action *action);
    // Sets `sent` before anything may have an effect.
    bool (*send)(struct action *action);
    // Optional. Reads the effect back once the application has caught up.
    bool (*verify)(struct action *action);
};

extern const struct verb_steps CLICK_STEPS, HOVER_STEPS, SCROLL_STEPS, DRAG_STEPS, TYPE_TEXT_STEPS,
    PRESS_KEY_STEPS, SET_VALUE_STEPS, SELECT_TEXT_STEPS, SECONDARY_ACTION_STEPS, ACTIVATE_STEPS;

// Marks the action as sent and spends the observation.
void action_commit(struct action *action, const char *via);
// Takes the result of an accessibility request. False, with nothing spent, if it was not delivered.
bool action_delivered(struct action *action, enum delivery delivery);
// The top-level window in whose tree the element is.
const struct window *action_window_of(const struct action *action, const struct element *element);
// Whether it is an editor, as against a field of one line.
bool action_is_many_lines(const struct action *action, const struct element *element);
