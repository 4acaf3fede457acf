// A copy of the screen, with the overlay taken out of the way for the moment.
#include "base/clock.h"
#include "base/hash.h"
#include "desktop/surface.h"
#include "desktop/win32/capture/route.h"
#include "desktop/win32/native.h"
#include "desktop/win32/overlay.h"

enum { REPAINT_WAIT_MS = 200, RECHECK_MS = 8 };
// Another process that is being diagnosed has windows of its own.
enum { PIECE_LIMIT = 2 * SURFACE_COUNT };

// A window of the overlay that lies in the area.
struct piece {
    HWND window;
    // Relative to the area.
    struct rect overlap;
    // Hashes of what is there: before it was hidden, and at the last look.
    uint64_t covered, latest;
};

static uint64_t hash_area(const struct frame *frame, struct rect area) {
    uint64_t hash = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        hash = hash_bytes(hash, frame->pixels + (size_t)y * frame->width + area.x,
                          area.width * sizeof *frame->pixels);
    return hash;
}

static size_t find_pieces(struct rect area, struct piece *pieces) {
    size_t count = 0;
    for (HWND window = NULL; count < PIECE_LIMIT && (window = overlay_next(window));) {
        struct rect overlap = rect_intersect(native_visible_bounds(window), area);
        if (IsWindowVisible(window) && !rect_is_empty(overlap))
            pieces[count++] = (struct piece){window, rect_offset(overlap, -area.x, -area.y)};
    }
    return count;
}

// The screen trails the windows, so this looks until every place has changed and come to rest. One
// where the overlay was transparent never changes.
static bool copy_once_repainted(struct rect area, struct piece *pieces, size_t count,
                                struct frame *frame, struct error *error) {
    int64_t deadline = clock_now() + REPAINT_WAIT_MS;
    for (bool repainted = false; !repainted && clock_left(deadline);) {
        clock_sleep(RECHECK_MS);
        if (!screen_blit(area, frame, error))
            return false;
        repainted = true;
        for (struct piece *piece = pieces; piece < pieces + count; piece++) {
            uint64_t now = hash_area(frame, piece->overlap);
            repainted &= now != piece->covered && now == piece->latest;
            piece->latest = now;
        }
    }
    return true;
}

bool screen_copy(struct rect area, struct frame *frame, struct error *error) {
    struct piece pieces[PIECE_LIMIT];
    overlay_hold(true);
    size_t count = find_pieces(area, pieces);
    bool copied = screen_blit(area, frame, error);
    for (size_t i = 0; i < count && copied; i++) {
        pieces[i].covered = hash_area(frame, pieces[i].overlap);
        copied = overlay_set_shown(pieces[i].window, false) ||
                 FAIL(error, ERR_TIMEOUT, "the overlay did not get out of the way");
    }
    copied = copied && (count == 0 || copy_once_repainted(area, pieces, count, frame, error));
    // The lowest first, so that they end up stacked as before.
    for (size_t i = count; i-- > 0;)
        overlay_set_shown(pieces[i].window, true);
    overlay_hold(false);
    return copied;
}
