// Looking at a window: its tree and its image, taken at the same time.
#pragma once

#include "base/buffer.h"
#include "observe/observation.h"
#include "observe/reading.h"

struct sight_options {
    bool image, text, grid;
    // Unless empty, the only part to show, measured from the window's corner.
    struct rect crop;
    bool follows_input;
};

struct sight {
    // NULL if nothing was seen.
    struct observation *observation;
    struct scene scene;
    struct sight_options options;
    const char *selected_text;
    struct error tree_error, image_error;
    struct buffer image;
    const char *media_type, *method;
};

// The observation is not yet published. A missing tree or image is no failure.
bool sight_take(struct call *call, const char *window, struct sight_options options,
                struct sight *sight, struct error *error);
// For lines that were found some other way: no image, and only these in the observation.
void sight_of_lines(const struct scene *scene, const struct call *call, struct listing listing,
                    struct sight *sight);
void sight_finish(struct sight *sight);
