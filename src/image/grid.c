#include "image/grid.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    MARKER_LIMIT = 100,
    SMALLEST_TARGET = 20,
    // Any closer and the labels of a small window run into each other and bury it.
    SMALLEST_PITCH = 48,
};

static int short_side(struct rect rect) {
    return MIN_OF(rect.width, rect.height);
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static double first_pitch(struct arena *arena, const struct grid_target *targets, size_t count) {
    int *sides = arena_alloc(arena, count * sizeof *sides);
    size_t sized = 0;
    for (size_t i = 0; i < count; i++)
        if (short_side(targets[i].frame) >= SMALLEST_TARGET)
            sides[sized++] = short_side(targets[i].frame);
    qsort(sides, sized, sizeof *sides, ascending);
    int median = sized ? sides[sized / 2] : 0;
    return MAX_OF(0.4 * median, SMALLEST_PITCH);
}

// E is kept for the markers of elements.
static void name_column(char *letters, int column) {
    static const char ALPHABET[] = "ABCDFGHIJKLMNOPQRSTUVWXYZ";
    int base = (int)sizeof ALPHABET - 1;
    if (column >= base)
        *letters++ = ALPHABET[column / base - 1];
    *letters++ = ALPHABET[column % base];
    *letters = '\0';
}

// A marker at the very edge of an element is no use for aiming at it.
static bool is_marked(const struct grid *grid, struct rect frame) {
    struct rect inner = {frame.x + 2, frame.y + 2, frame.width - 4, frame.height - 4};
    for (size_t i = 0; i < grid->count; i++)
        if (rect_contains(inner, grid->markers[i].at))
            return true;
    return false;
}

struct grid grid_layout(struct arena *arena, int width, int height,
                        const struct grid_target *targets, size_t count) {
    struct grid grid = {arena_alloc(arena, (MARKER_LIMIT + count) * sizeof *grid.markers)};
    double pitch = first_pitch(arena, targets, count);
    for (;;) {
        grid.columns = MAX_OF(1, (int)(width / pitch));
        grid.rows = MAX_OF(1, (int)(height / pitch));
        if (grid.columns * grid.rows <= MARKER_LIMIT)
            break;
        pitch *= 1.15;
    }
    for (int row = 0; row < grid.rows; row++) {
        for (int column = 0; column < grid.columns; column++) {
            struct marker *marker = &grid.markers[grid.count++];
            char letters[3];
            name_column(letters, column);
            snprintf(marker->label, sizeof marker->label, "%s%d", letters, row + 1);
            marker->at =
                (struct point){(int)(width / 2.0 + (column - (grid.columns - 1) / 2.0) * pitch),
                               (int)(height / 2.0 + (row - (grid.rows - 1) / 2.0) * pitch)};
        }
    }
    int extra = 0;
    for (size_t i = 0; i < count; i++) {
        struct rect frame = targets[i].frame;
        if (short_side(frame) < SMALLEST_TARGET || is_marked(&grid, frame))
            continue;
        struct marker *marker = &grid.markers[grid.count++];
        *marker = (struct marker){"", rect_centre(frame), frame, targets[i].index};
        snprintf(marker->label, sizeof marker->label, "E%d", ++extra);
    }
    return grid;
}

const struct marker *grid_find(const struct grid *grid, const char *label) {
    for (size_t i = 0; i < grid->count; i++)
        if (text_equal_nocase(grid->markers[i].label, label))
            return &grid->markers[i];
    return NULL;
}

void grid_legend(struct buffer *out, const struct grid *grid) {
    buffer_puts(out, "markers: column x");
    for (int column = 0; column < grid->columns; column++) {
        char letters[3];
        name_column(letters, column);
        buffer_printf(out, " %s=%d", letters, grid->markers[column].at.x);
    }
    buffer_puts(out, "; row y");
    for (int row = 0; row < grid->rows; row++)
        buffer_printf(out, " %d=%d", row + 1, grid->markers[(size_t)row * grid->columns].at.y);
    size_t regular = (size_t)grid->columns * grid->rows;
    for (size_t i = regular; i < grid->count; i++)
        buffer_printf(out, "%s %s=[%d]", i == regular ? "; elements" : "", grid->markers[i].label,
                      grid->markers[i].index);
}
