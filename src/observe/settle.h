// Waiting for an application to react to input, by its events and under a cap.
// All of this needs a watch to have begun.
#pragma once

#include "observe/scene.h"

// Waits until the scene's windows have handled all input so far. Fails if one does not answer.
bool settle_catch_up(const struct scene *scene, int milliseconds, struct error *error);

enum settle_depth {
    SETTLE_WINDOWS, // between the steps of a batch, where nobody looks at the pixels
    SETTLE_PIXELS,
    // After typing into a one-line field, which applications act on only once the typing pauses.
    SETTLE_PAUSE,
};

// Catches up, and then waits for changes to die down. `*changes` gains those that were seen.
bool settle(const struct scene *scene, enum settle_depth depth, unsigned *changes,
            struct error *error);

// For a window that may have only just appeared, and not be drawn yet. Needs no watch, and does not
// wait long for one that is busy.
void settle_newcomer(const struct scene *scene);
