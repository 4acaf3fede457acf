#include "desktop/win32/capture/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void frame_reset(struct frame *frame, int width, int height) {
    frame_finish(frame);
    size_t size = (size_t)width * (size_t)height * sizeof *frame->pixels;
    *frame = (struct frame){memory_alloc(size), width, height};
}

void frame_finish(struct frame *frame) {
    free(frame->pixels);
    *frame = (struct frame){0};
}

static uint32_t *row_of(const struct frame *frame, struct rect area, int y) {
    return frame->pixels + (size_t)(area.y + y) * (size_t)frame->width + area.x;
}

void frame_fill(struct frame *frame, struct rect area, const void *rows, size_t stride) {
    for (int y = 0; y < area.height; y++)
        memcpy(row_of(frame, area, y), (const char *)rows + (size_t)y * stride,
               (size_t)area.width * sizeof *frame->pixels);
}

bool frame_is_blank(const struct frame *frame, struct rect area, uint32_t mask) {
    area = rect_intersect(area, (struct rect){0, 0, frame->width, frame->height});
    int64_t allowed = (int64_t)area.width * area.height / 200;
    for (int y = 0; y < area.height && allowed >= 0; y++) {
        const uint32_t *row = row_of(frame, area, y);
        for (int x = 0; x < area.width; x++)
            allowed -= (row[x] & mask) != 0;
    }
    return allowed >= 0;
}
