#include "support/check.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "policy/keys.h"

static const struct {
    const char *name;
    uint32_t key;
} KEYS[] = {{"t", 't'},
            {"+", '+'},
            {"plus", '+'},
            {"-", '-'},
            {"_", '_'},
            {"é", 0xE9},
            {"space", ' '},
            {"Return", K_RETURN},
            {"Enter", K_RETURN},
            {"Esc", K_ESCAPE},
            {"Page_Up", K_PAGE_UP},
            {"PgDn", K_PAGE_DOWN},
            {"F1", K_F1},
            {"F24", K_F24},
            {"KP_7", K_PAD_0 + 7},
            {"Numpad0", K_PAD_0},
            {"KP_Enter", K_PAD_ENTER},
            {"BackSpace", K_BACKSPACE}};

static const struct {
    const char *name;
    unsigned modifier;
} MODIFIERS[] = {{"ctrl", MODIFIER_CTRL},   {"Control_L", MODIFIER_CTRL},
                 {"shift", MODIFIER_SHIFT}, {"Shift_R", MODIFIER_SHIFT},
                 {"alt", MODIFIER_ALT},     {"Alt_L", MODIFIER_ALT}};

TEST(a_chord_means_the_same_in_any_case_order_and_spacing) {
    for (int round = 0; round < 20000; round++) {
        struct buffer text = {0};
        unsigned modifiers = 0;
        for (int left = random_between(1, 3); left > 0; left--) {
            int chosen = random_between(0, COUNT_OF(MODIFIERS) - 1);
            modifiers |= MODIFIERS[chosen].modifier;
            buffer_printf(&text, "%s%s", MODIFIERS[chosen].name,
                          random_between(0, 3) ? "+" : " + ");
        }
        int chosen = random_between(0, COUNT_OF(KEYS) - 1);
        buffer_puts(&text, KEYS[chosen].name);
        for (char *at = text.data; *at; at++)
            *at = (char)(random_between(0, 1) ? toupper((unsigned char)*at)
                                              : tolower((unsigned char)*at));
        struct chord chord;
        assert_true(keys_parse(text.data, false, &chord, &(struct error){0}));
        assert_int_equal(chord.modifiers, modifiers);
        assert_int_equal(chord.key, KEYS[chosen].key);
        buffer_finish(&text);
    }
}

static enum error_code refusal(const char *text, bool super_is_ctrl) {
    struct chord chord;
    struct error error;
    return keys_parse(text, super_is_ctrl, &chord, &error) && keys_allow(chord, &error)
               ? ERR_NONE
               : error.code;
}

TEST(what_is_not_one_chord_is_invalid) {
    for (const char *const *text =
             (const char *[]){"", "ctrl+", "a+b", "hello", "F0", "F25", "KP_10", "ctrl+shift+",
                              "++", "\n", "ctrl+a ctrl+c", "--", NULL};
         *text; text++)
        assert_int_equal(refusal(*text, false), ERR_INVALID_ARGUMENT);
}

TEST(what_leaves_the_application_is_denied_however_it_is_spelled) {
    for (const char *const *text =
             (const char *[]){"Super_L", "win+r", "ALT + tab", "shift+alt+Tab", "Control_R+esc",
                              "alt+ctrl+DEL", "ctrl+alt+f7", "ctrl+alt+T", NULL};
         *text; text++)
        assert_int_equal(refusal(*text, false), ERR_KEY_DENIED);
    assert_int_equal(refusal("ctrl+Tab", false), ERR_NONE);
    assert_int_equal(refusal("alt+F4", false), ERR_NONE);
    assert_int_equal(refusal("cmd+s", true), ERR_NONE);
    assert_int_equal(refusal("cmd+Escape", true), ERR_KEY_DENIED);
    assert_int_equal(refusal("super", true), ERR_KEY_DENIED);
}

TEST(a_capital_alone_stays_a_capital) {
    struct chord chord;
    assert_true(keys_parse("A", false, &chord, &(struct error){0}));
    assert_int_equal(chord.key, 'A');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chord_means_the_same_in_any_case_order_and_spacing),
        cmocka_unit_test(what_is_not_one_chord_is_invalid),
        cmocka_unit_test(what_leaves_the_application_is_denied_however_it_is_spelled),
        cmocka_unit_test(a_capital_alone_stays_a_capital),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
