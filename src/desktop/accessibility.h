// Reading and operating the controls of a window. Every call here may wait on the application, for
// a few seconds at most, after which it fails with ERR_TIMEOUT and leaves later calls unharmed.
// Functions that take an element use its `key` and `window`, which may come from an earlier read,
// and fail with ERR_ELEMENT_CHANGED if it is gone.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "desktop/element.h"

// A read stops descending at these, whatever the application offers.
enum { A11Y_ELEMENT_LIMIT = 5000, A11Y_DEPTH_LIMIT = 100 };

struct a11y_tree {
    // Stands for the window itself.
    struct element *root;
    // The element in the tree that keys would reach when its window is active, or NULL.
    struct element *focused;
    // What is selected in the focused element, up to ELEMENT_VALUE_LIMIT characters, or NULL.
    const char *selected_text;
    // NULL, or the limit that cut the read short: "elements", "depth" or "time".
    const char *truncated;
};

// Reads what is on screen in one top-level window, leaving out the windows that it owns. Hidden
// and scrolled-out elements may be left out, and must be where there are many. Pruning is the
// caller's job. Where a toolkit shows a popup's elements in its owner's tree, they may be in both.
bool a11y_read_tree(struct arena *arena, const struct window *window, struct a11y_tree *tree,
                    struct error *error);

// Reads one element as it is now, as a tree would show it but without relatives.
bool a11y_read_element(struct arena *arena, const struct window *window,
                       const struct element *element, struct element *now, struct error *error);

// Finds the element that has the focus in `window`. `*focused` is NULL if none is exposed, as in a
// self-drawn window. `likely`, unless NULL, had the focus lately. It must never miss that the focus
// is in a password field which the platform knows of; if it cannot tell in time, it fails.
bool a11y_read_focus(struct arena *arena, const struct window *window, const struct element *likely,
                     struct element **focused, struct error *error);

struct a11y_text {
    // The whole text or value, with the control's own line endings.
    const char *text;
    bool has_selection;
    // Byte offsets into `text`; both are the caret's when nothing is selected.
    size_t start, end;
};

// Fails with ERR_UNSUPPORTED if the element has neither text nor value, or is a password field.
bool a11y_read_text(struct arena *arena, const struct window *window, const struct element *element,
                    struct a11y_text *text, struct error *error);

// How far a request got. `error` is set for all but DELIVERED.
enum delivery {
    NOT_DELIVERED, // certainly had no effect; with ERR_UNSUPPORTED another route may be tried
    DELIVERED,
    MAYBE_DELIVERED,
};

// One that opens a modal dialog may never answer: after a short wait that is MAYBE_DELIVERED with
// ERR_TIMEOUT.
enum delivery a11y_perform(const struct window *window, const struct element *element,
                           enum element_action action, struct error *error);
// Replaces the selection with `text` and leaves the caret after it, as typing does, where the
// control offers an exact way to do so without the clipboard. Line endings are LF.
enum delivery a11y_insert_text(const struct window *window, const struct element *element,
                               const char *text, struct error *error);
// Replaces the whole value, so that the application notices: text, a number for a slider or
// spinner, or the name of a combo box's item. An unfit value is ERR_INVALID_ARGUMENT.
enum delivery a11y_set_value(const struct window *window, const struct element *element,
                             const char *value, struct error *error);
// Selects from `range->start` to `range->end` of `range->text`, as a11y_read_text gave it.
enum delivery a11y_select_text(const struct window *window, const struct element *element,
                               const struct a11y_text *range, struct error *error);
