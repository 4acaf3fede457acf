// The overlay's motion, words and pixels.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/text.h"
#include "overlay/caption.h"
#include "overlay/cursor.h"
#include "overlay/glow.h"

static uint32_t pixel_at(const struct sprite *sprite, int x, int y) {
    return sprite->pixels[(y - sprite->place.y) * sprite->place.width + x - sprite->place.x];
}

static void travel_follows_the_spring_equation(void **state) {
    (void)state;
    struct travel travel =
        travel_plan((struct point){0, 0}, (struct point){1000, 0}, LEAD_RESPONSE_MS, 5000);
    double natural = 2 * M_PI / 1.4, decay = 0.9 * natural, swing = natural * sqrt(1 - 0.81);
    for (int ms = 0; ms < 1300; ms += 50) {
        double t = ms / 1000.0;
        double exact = 1 - exp(-decay * t) * (cos(swing * t) + decay / swing * sin(swing * t));
        assert_true(fabs(travel_position(&travel, 5000 + ms).x - 1000 * exact) < 12);
    }
    assert_in_range(travel.arrival - 5000, 1250, 1500);
    assert_true(travel_position(&travel, 5300).y < -20);
}

static void travel_ends_on_the_target_without_a_jump(void **state) {
    (void)state;
    const struct point from = {40, 700},
                       targets[] = {{41, 700}, {-1900, -30}, {40, 0}, {7000, 4000}};
    for (size_t i = 0; i < 2 * COUNT_OF(targets); i++) {
        struct point to = targets[i / 2];
        struct travel travel =
            travel_plan(from, to, i % 2 ? LEAD_RESPONSE_MS : FOLLOW_RESPONSE_MS, 0);
        struct point first = travel_position(&travel, 0),
                     last = travel_position(&travel, travel.arrival);
        struct point nearly = travel_position(&travel, travel.arrival - 1);
        assert_memory_equal(&first, &from, sizeof from);
        assert_memory_equal(&last, &to, sizeof to);
        assert_true(hypot(nearly.x - to.x, nearly.y - to.y) < 2);
    }
    assert_int_equal(travel_plan(from, from, LEAD_RESPONSE_MS, 77).arrival, 77);
}

static void a_fade_turns_where_it_is(void **state) {
    (void)state;
    struct fade fade = {0};
    assert_true(fade_opacity(fade, 1000) == 0);
    fade_turn(&fade, true, 1000);
    fade_turn(&fade, true, 1030);
    assert_true(fade_opacity(fade, 1000 + FADE_MS) == 1);
    double before = fade_opacity(fade, 1060);
    fade_turn(&fade, false, 1060);
    assert_true(before > 0 && fabs(fade_opacity(fade, 1060) - before) < 1e-9);
    assert_true(fade_opacity(fade, 1120) == 0);
}

static void a_click_squeezes_for_260_ms_and_comes_to_rest(void **state) {
    (void)state;
    assert_true(motion_click(130).squeeze > 0.99 && motion_click(259).squeeze > 0);
    assert_true(motion_click(260).squeeze == 0 && motion_click(260).haze > 0);
    assert_true(motion_click(300).ripple > motion_click(200).ripple);
    assert_true(motion_click(-1).ripple == 0 && motion_click(CLICK_MS).ripple == 0);
}

static void the_tip_is_on_the_origin_at_any_scale_and_squeeze(void **state) {
    (void)state;
    for (int i = 0; i < 10; i++) {
        struct sprite sprite;
        cursor_draw(&sprite, &(struct backdrop){.scale = 1 + i % 5 * 0.25}, (struct pose){i % 2});
        assert_true(pixel_at(&sprite, 0, 0) >> 24 > 240);
        for (int along = -10; along < 25; along++)
            assert_int_equal(pixel_at(&sprite, -3, along) | pixel_at(&sprite, along, -3), 0);
        assert_int_equal(pixel_at(&sprite, 6, 7), 0xFF615C59);
        sprite_finish(&sprite);
    }
}

static void the_glow_fades_inward_with_no_seam(void **state) {
    (void)state;
    const struct backdrop backdrop = {{-800, 100, 800, 600}, 2, true};
    struct sprite top, left;
    glow_draw(&top, &backdrop, EDGE_AT_TOP);
    glow_draw(&left, &backdrop, EDGE_AT_LEFT);
    assert_true(rect_equal(top.place, (struct rect){-800, 100, 800, 80}));
    assert_true(rect_equal(left.place, (struct rect){-800, 180, 80, 440}));
    assert_true(pixel_at(&top, -400, 100) >> 24 > 200);
    assert_int_equal(pixel_at(&top, -400, 179), 0);
    for (int x = -800; x < -720; x++)
        assert_in_range((pixel_at(&top, x, 179) >> 24) - (pixel_at(&left, x, 180) >> 24), 0, 1);
    sprite_finish(&top);
    sprite_finish(&left);
}

static void assert_caption(const char *host, const char *key, const char *language,
                           const char *notice, const char *hint) {
    struct caption caption = caption_compose(host, key, language);
    assert_string_equal(caption.notice, notice);
    assert_string_equal(caption.hint, hint);
}

static void the_caption_names_the_host_and_the_key(void **state) {
    (void)state;
    assert_caption("claude-code", "Escape", "en_GB", "Claude Code is using your computer",
                   " · Esc to cancel");
    assert_caption(NULL, "ctrl+shift+q", "", "An agent is using your computer",
                   " · Ctrl+Shift+Q to cancel");
    assert_caption("codex-mcp-client", "Escape", "zh-CN", "Codex 正在使用你的电脑",
                   " · 按 Esc 取消");
}

static void the_caption_tames_the_host_name(void **state) {
    (void)state;
    const char *unruly = "\n a\r\n\tb\xE2\x80\xAE\xEF\xBF\xBFz\xFF ";
    assert_string_equal(caption_compose(unruly, "F9", "").notice,
                        "a b z\uFFFD is using your computer");
    assert_string_equal(caption_compose(" \x1B", "F9", "").notice,
                        "An agent is using your computer");
    struct buffer host = {0};
    for (int i = 0; i < 500; i++)
        text_append(&host, 0x20000);
    struct caption caption = caption_compose(host.data, "F9", "");
    assert_string_equal(caption.notice + 4 * CAPTION_HOST_LIMIT, "… is using your computer");
    buffer_finish(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(travel_follows_the_spring_equation),
        cmocka_unit_test(travel_ends_on_the_target_without_a_jump),
        cmocka_unit_test(a_fade_turns_where_it_is),
        cmocka_unit_test(a_click_squeezes_for_260_ms_and_comes_to_rest),
        cmocka_unit_test(the_tip_is_on_the_origin_at_any_scale_and_squeeze),
        cmocka_unit_test(the_glow_fades_inward_with_no_seam),
        cmocka_unit_test(the_caption_names_the_host_and_the_key),
        cmocka_unit_test(the_caption_tames_the_host_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
