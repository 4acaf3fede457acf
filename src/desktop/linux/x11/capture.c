#include "desktop/linux/seam.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xcb/composite.h>
#include <xcb/damage.h>
#include <xcb/shm.h>

#include "base/memory.h"
#include "desktop/linux/x11/overlay.h"
#include "desktop/linux/x11/redirect.h"
#include "desktop/linux/x11/storage.h"

enum { PIXEL_SIZE = 4 };

static struct {
    xcb_connection_t *connection;
    bool composite;
    uint8_t *pixels;
    size_t size;
    // 0 where the server cannot share our memory.
    xcb_shm_seg_t segment;
} grabber;

static bool connect_once(struct error *error) {
    if (grabber.connection)
        return true;
    xcb_connection_t *c = grabber.connection = x11_connect(error);
    if (!c)
        return false;
    free(xcb_damage_query_version_reply(c, xcb_damage_query_version(c, 1, 1), NULL));
    grabber.composite = x11_has_extension("Composite");
    if (grabber.composite)
        free(xcb_composite_query_version_reply(c, xcb_composite_query_version(c, 0, 4), NULL));
    return true;
}

static bool reserve(size_t size, struct error *error) {
    xcb_connection_t *c = grabber.connection;
    if (size <= grabber.size)
        return true;
    if (grabber.segment)
        xcb_shm_detach(c, grabber.segment);
    if (grabber.pixels)
        munmap(grabber.pixels, grabber.size);
    grabber.pixels = NULL;
    grabber.size = grabber.segment = 0;

    int memory = memfd_create("deskhand-capture", MFD_CLOEXEC);
    void *pixels = memory >= 0 && ftruncate(memory, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)
                       : MAP_FAILED;
    const char *display = getenv("DISPLAY");
    if (pixels != MAP_FAILED && display && *display == ':' && x11_has_extension("MIT-SHM")) {
        xcb_shm_seg_t segment = xcb_generate_id(c);
        xcb_generic_error_t *refused =
            xcb_request_check(c, xcb_shm_attach_fd_checked(c, segment, memory, 0));
        grabber.segment = refused ? 0 : segment;
        free(refused);
    } else if (memory >= 0) {
        close(memory);
    }
    if (pixels == MAP_FAILED)
        return FAIL(error, ERR_FAILED, "no memory for an image of %zu bytes", size);
    grabber.pixels = pixels;
    grabber.size = size;
    return true;
}

// Reads `area` to the start of the pixels, and returns the drawable's depth, or 0.
static int read_area(xcb_drawable_t drawable, struct rect area) {
    xcb_connection_t *c = grabber.connection;
    int depth = 0;
    if (grabber.segment) {
        xcb_shm_get_image_reply_t *reply = xcb_shm_get_image_reply(
            c,
            xcb_shm_get_image(c, drawable, area.x, area.y, area.width, area.height, UINT32_MAX,
                              XCB_IMAGE_FORMAT_Z_PIXMAP, grabber.segment, 0),
            NULL);
        depth = reply ? reply->depth : 0;
        free(reply);
    } else {
        xcb_get_image_reply_t *reply =
            xcb_get_image_reply(c,
                                xcb_get_image(c, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable, area.x,
                                              area.y, area.width, area.height, UINT32_MAX),
                                NULL);
        if (reply) {
            depth = reply->depth;
            memcpy(grabber.pixels, xcb_get_image_data(reply),
                   MIN_OF(grabber.size, (size_t)xcb_get_image_data_length(reply)));
        }
        free(reply);
    }
    return depth;
}

static bool prepare(struct rect area, const char *method, struct capture *capture,
                    struct error *error) {
    if (!connect_once(error) || !reserve((size_t)area.width * area.height * PIXEL_SIZE, error))
        return false;
    *capture =
        (struct capture){grabber.pixels, area.width, area.height, area.width * PIXEL_SIZE, method};
    return true;
}

static bool check_depth(int depth, struct error *error) {
    if (depth == 0)
        return FAIL(error, ERR_FAILED, "the window changed while it was being captured");
    return depth == 24 || depth == 32 ||
           FAIL(error, ERR_UNSUPPORTED, "%d-bit colour cannot be captured", depth);
}

bool x11_capture_window(const struct window *window, struct capture *capture, struct error *error) {
    if (!prepare(window->bounds, "composite", capture, error))
        return false;
    if (!grabber.composite)
        return FAIL(error, ERR_UNSUPPORTED, "the X server lacks the Composite extension");
    xcb_connection_t *c = grabber.connection;
    xcb_window_t handle = (xcb_window_t)window->handle;
    struct rect whole = x11_window_rect(handle);
    struct rect area = rect_offset(window->bounds, -whole.x, -whole.y);
    if (!rect_equal(rect_intersect(window->bounds, whole), window->bounds))
        return check_depth(0, error);

    int depth = 0;
    for (int attempt = 0; attempt < 2 && !depth; attempt++) {
        if (!redirect_window(c, handle, whole, error))
            return false;
        xcb_get_geometry_reply_t *shape =
            xcb_get_geometry_reply(c, xcb_get_geometry(c, handle), NULL);
        int border = shape ? shape->border_width : 0;
        free(shape);
        xcb_pixmap_t storage = xcb_generate_id(c);
        xcb_composite_name_window_pixmap(c, handle, storage);
        depth = read_area(storage, rect_offset(area, border, border));
        xcb_free_pixmap(c, storage);
        xcb_flush(c);
        if (!depth)
            redirect_forget(handle);
    }
    return check_depth(depth, error);
}

void capture_give_storage(xcb_window_t window) {
    struct error ignored;
    struct rect whole = x11_window_rect(window);
    if (!rect_is_empty(whole) && connect_once(&ignored) && grabber.composite)
        redirect_window(grabber.connection, window, whole, &ignored);
}

// The overlay's windows that show in `area`, and in `*covered` the part that they take up.
static size_t find_overlay(struct rect area, xcb_window_t found[SURFACE_COUNT],
                           struct rect *covered) {
    xcb_connection_t *c = grabber.connection;
    xcb_query_tree_reply_t *tree = xcb_query_tree_reply(c, xcb_query_tree(c, x11.root), NULL);
    xcb_window_t client = overlay_client();
    size_t count = 0;
    for (int i = 0; tree && i < tree->children_len && count < SURFACE_COUNT; i++) {
        xcb_window_t window = xcb_query_tree_children(tree)[i];
        if (window == client || !overlay_owns(client, window))
            continue;
        struct rect overlap = rect_intersect(x11_window_rect(window), area);
        *covered = rect_union(*covered, overlap);
        if (!rect_is_empty(overlap))
            found[count++] = window;
    }
    free(tree);
    return count;
}

static int read_screen(struct rect area) {
    xcb_window_t windows[SURFACE_COUNT];
    struct rect covered = {0};
    overlay_hold(true);
    size_t count = find_overlay(area, windows, &covered);
    if (count > 0)
        redirect_uncover(grabber.connection, windows, count, covered);
    int depth = read_area(x11.root, area);
    for (size_t i = 0; i < count; i++)
        xcb_map_window(grabber.connection, windows[i]);
    x11_sync(grabber.connection);
    overlay_hold(false);
    return depth;
}

bool x11_capture_screen(struct rect area, struct capture *capture, struct error *error) {
    if (!prepare(area, "screen_copy", capture, error))
        return false;
    struct rect seen = rect_intersect(area, x11_window_rect(x11.root));
    if (!check_depth(rect_is_empty(seen) ? 0 : read_screen(seen), error))
        return false;
    // Spreads the rows out to their places, last first so that none is overwritten before it moves.
    size_t row_size = (size_t)seen.width * PIXEL_SIZE,
           left = (size_t)(seen.x - area.x) * PIXEL_SIZE;
    for (int y = area.height; y-- > 0 && !rect_equal(seen, area);) {
        uint8_t *row = grabber.pixels + (size_t)y * capture->stride;
        int source = y - (seen.y - area.y);
        size_t kept = source >= 0 && source < seen.height ? row_size : 0;
        if (kept)
            memmove(row + left, grabber.pixels + source * row_size, kept);
        memset(row, 0, left);
        memset(row + left + kept, 0, capture->stride - left - kept);
    }
    return true;
}
