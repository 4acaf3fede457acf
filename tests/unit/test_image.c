#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "image/annotate.h"
#include "image/encode.h"
#include "image/grid.h"

static struct mapping random_mapping(int *max_pixels) {
    struct rect source = {random_between(-4000, 4000), random_between(-3000, 3000),
                          random_between(1, 8000), random_between(1, 5000)};
    *max_pixels = random_between(10000, 3000000);
    return mapping_fit(source, *max_pixels);
}

TEST(an_image_is_within_its_limits_and_never_enlarged) {
    for (int round = 0, max_pixels; round < 20000; round++) {
        struct mapping mapping = random_mapping(&max_pixels);
        assert_in_range(mapping.width, 1, MIN_OF(mapping.source.width, IMAGE_SIDE_LIMIT));
        assert_in_range(mapping.height, 1, MIN_OF(mapping.source.height, IMAGE_SIDE_LIMIT));
        assert_true(mapping.width * mapping.height <= max_pixels);
    }
    struct mapping exact = mapping_fit((struct rect){0, 0, 1366, 768}, 1366 * 768);
    assert_int_equal(exact.width, 1366);
    assert_int_equal(exact.height, 768);
}

TEST(a_pixel_maps_into_the_source_and_back_to_itself) {
    for (int round = 0, max_pixels; round < 20000; round++) {
        struct mapping mapping = random_mapping(&max_pixels);
        struct point pixel = {random_between(0, mapping.width - 1),
                              random_between(0, mapping.height - 1)};
        struct point on_screen = mapping_to_screen(&mapping, pixel),
                     back = mapping_to_image(&mapping, on_screen);
        assert_true(rect_contains(mapping.source, on_screen));
        assert_int_equal(back.x, pixel.x);
        assert_int_equal(back.y, pixel.y);
    }
}

TEST(the_centre_of_a_frame_is_within_a_pixel_of_the_centre_of_its_element) {
    for (int round = 0, max_pixels; round < 20000; round++) {
        struct mapping mapping = random_mapping(&max_pixels);
        struct rect source = mapping.source;
        struct rect element =
            rect_intersect(source, (struct rect){source.x + random_between(0, source.width - 1),
                                                 source.y + random_between(0, source.height - 1),
                                                 random_between(1, 600), random_between(1, 200)});
        struct point centre = rect_centre(mapping_rect_to_image(&mapping, element)),
                     wanted = mapping_to_image(&mapping, rect_centre(element));
        assert_true(mapping_contains(&mapping, centre));
        assert_in_range(abs(centre.x - wanted.x), 0, 1);
        assert_in_range(abs(centre.y - wanted.y), 0, 1);
    }
}

TEST(every_sizeable_element_has_a_marker_and_no_label_is_used_twice) {
    for (int round = 0; round < 300; round++) {
        struct arena arena = {0};
        int width = random_between(60, 1568), height = random_between(60, 700);
        struct grid_target targets[30];
        for (int i = 0; i < 30; i++)
            targets[i] =
                (struct grid_target){{random_between(0, width - 50), random_between(0, height - 50),
                                      random_between(20, 50), random_between(20, 50)},
                                     i};
        struct grid grid = grid_layout(&arena, width, height, targets, 30);
        assert_in_range(grid.columns * grid.rows, 1, 100);
        bool marked[30] = {0};
        for (size_t m = 0; m < grid.count; m++) {
            const struct marker *marker = &grid.markers[m];
            assert_ptr_equal(grid_find(&grid, marker->label), marker);
            assert_true(rect_contains((struct rect){0, 0, width, height}, marker->at));
            for (int i = 0; i < 30; i++)
                marked[i] |= rect_contains(targets[i].frame, marker->at);
        }
        assert_null(memchr(marked, 0, sizeof marked));
        arena_finish(&arena);
    }
}

// Fontconfig keeps its settings behind offsets, which LeakSanitizer cannot follow.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

TEST(a_marker_and_the_ring_leave_a_character_under_them_whole) {
    struct image image;
    image_init(&image, 100, 50);
    uint32_t(*rows)[100] = (void *)image.pixels;
    memset(rows, 0xFF, 50 * sizeof *rows);
    for (int y = 21; y < 30; y++)
        rows[y][23] = rows[y][27] = 0;
    struct marker markers[] = {{"E1", {25, 25}}, {"A1", {75, 25}}};
    annotate_ring(&image, markers[0].at);
    annotate_grid(&image, &(struct grid){.markers = markers, .count = 2});
    for (int y = 21; y < 30; y++)
        for (int x = 23; x <= 27; x++)
            assert_int_equal(rows[y][x] & 0xFFFFFF, x == 23 || x == 27 ? 0 : 0xFFFFFF);
    assert_int_equal(rows[16][25] & 0xFFFFFF, 0xDC143C);
    assert_int_equal(rows[25][75] & 0xFFFFFF, 0xDC143C);
    image_finish(&image);
}

TEST(a_flat_image_is_a_png_and_noise_a_jpeg_within_the_limit) {
    struct image image;
    struct buffer bytes = {0};
    image_init(&image, 1366, 768);
    image_blank(&image, (struct rect){0, 0, image.width, image.height});
    assert_string_equal(image_encode(&image, &bytes), "image/png");
    buffer_finish(&bytes);
    for (int i = 0; i < 1366 * 768 * 4; i++)
        image.pixels[i] = (uint8_t)random_between(0, 255);
    assert_string_equal(image_encode(&image, &bytes), "image/jpeg");
    assert_in_range(bytes.length, 1000, 700000);
    assert_memory_equal(bytes.data, "\xFF\xD8\xFF", 3);
    buffer_finish(&bytes);
    image_finish(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_within_its_limits_and_never_enlarged),
        cmocka_unit_test(a_pixel_maps_into_the_source_and_back_to_itself),
        cmocka_unit_test(the_centre_of_a_frame_is_within_a_pixel_of_the_centre_of_its_element),
        cmocka_unit_test(every_sizeable_element_has_a_marker_and_no_label_is_used_twice),
        cmocka_unit_test(a_marker_and_the_ring_leave_a_character_under_them_whole),
        cmocka_unit_test(a_flat_image_is_a_png_and_noise_a_jpeg_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
