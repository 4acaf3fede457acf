// Whether a button still belongs to the same entry, in the layouts that lists come in.
#include "support/check.h"

#include "tree/row.h"

enum layout { BOXED_ROWS, FLAT_GRID, COLUMNS, CARDS, LAYOUT_COUNT };

struct entry {
    const char *title, *detail;
};

static struct arena arena;

static struct element *add(struct element *parent, enum role role, const char *name,
                           struct rect bounds) {
    struct element *element = arena_alloc(&arena, sizeof *element);
    *element = (struct element){arena_printf(&arena, "%d at %d,%d", role, bounds.x, bounds.y), 1,
                                role, name, .bounds = bounds};
    element_append(parent, element);
    return element;
}

static struct listing lay_out(enum layout layout, const struct entry *entries) {
    static const struct window WINDOW = {1, .title = "List", .bounds = {0, 0, 600, 600}};
    struct element root = {0}, *list = add(&root, ROLE_GROUP, "", WINDOW.bounds), *columns[3];
    for (int i = 0; i < 3; i++)
        columns[i] = layout == COLUMNS ? add(list, ROLE_GROUP, "", WINDOW.bounds) : list;
    for (int i = 0; entries[i].title; i++) {
        int y = 100 * i, drop = layout == CARDS ? 30 : 0;
        if (layout == BOXED_ROWS || layout == CARDS)
            columns[0] = columns[1] = columns[2] =
                add(list, ROLE_GROUP, "", (struct rect){0, y, 600, 90});
        add(columns[0], ROLE_TEXT, entries[i].title, (struct rect){0, y, 100, 20});
        add(columns[1], ROLE_TEXT, entries[i].detail, (struct rect){100, y + drop, 100, 20});
        add(columns[2], ROLE_BUTTON, "Delete", (struct rect){200, y + 2 * drop, 100, 20});
    }
    struct listing listing;
    listing_build(&arena, &(struct part){&WINDOW, &root}, 1, false, &listing);
    rows_describe(&listing);
    return listing;
}

static const struct line *first_button(const struct listing *listing) {
    const struct line *line = listing->lines;
    while (line->element.role != ROLE_BUTTON)
        line++;
    return line;
}

static bool stays(enum layout layout, const struct entry *before, const struct entry *after,
                  bool expects_change) {
    struct listing then = lay_out(layout, before), now = lay_out(layout, after);
    bool same = row_is_same_entry((struct line_in){first_button(&then), &then},
                                  (struct line_in){first_button(&now), &now}, expects_change);
    arena_finish(&arena);
    return same;
}

#define ENTRIES(...) ((const struct entry[]){__VA_ARGS__, {0}})

TEST(a_button_is_another_once_its_row_is) {
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        const struct entry *people = ENTRIES({"Ann", "away"}, {"Bob", "away"});
        assert_false(stays(layout, people, ENTRIES({"Bob", "away"}, {"Ann", "away"}), false));
        assert_false(stays(layout, people, ENTRIES({"Cy", "away"}, {"Di", "away"}), false));
        assert_false(stays(layout, people, ENTRIES({"Bob", "away"}), true));
        assert_false(stays(layout, ENTRIES({"Invoice", "12"}, {"Invoice", "13"}),
                           ENTRIES({"Invoice", "40"}, {"Invoice", "41"}), false));
        assert_false(stays(layout, ENTRIES({"10:15", "x"}, {"10:30", "x"}),
                           ENTRIES({"10:30", "x"}, {"10:45", "x"}), false));
    }
    assert_false(stays(BOXED_ROWS, ENTRIES({"Order 1", "x"}), ENTRIES({"Order 2", "x"}), false));
}

TEST(a_button_out_of_sight_is_another_though_its_row_has_the_same_details) {
    struct listing then = lay_out(BOXED_ROWS, ENTRIES({"Ann", "away"}, {"Bob", "away"})),
                   now = lay_out(BOXED_ROWS, ENTRIES({"Bob", "away"}, {"Ann", "away"}));
    struct line found = *first_button(&then);
    found.visible = (struct rect){0};
    assert_false(row_is_same_entry((struct line_in){&found, &then},
                                   (struct line_in){first_button(&now), &now}, false));
    arena_finish(&arena);
}

TEST(details_and_other_rows_may_change) {
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        const struct entry *people = ENTRIES({"Ann", "away"}, {"Bob", "away"});
        assert_true(stays(layout, people, ENTRIES({"Ann", "here"}, {"Bob", "here"}), false));
        assert_true(stays(layout, people, ENTRIES({"Ann", "away"}, {"Cy", "here"}), false));
        assert_true(stays(layout, ENTRIES({"a.zip 45%", "0:12"}, {"b.zip 3%", "9:00"}),
                          ENTRIES({"a.zip 46%", "0:11"}, {"b.zip 4%", "8:59"}), false));
        assert_true(stays(layout, ENTRIES({"Page 1", "x"}), ENTRIES({"Page 2", "x"}), true));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_is_another_once_its_row_is),
        cmocka_unit_test(a_button_out_of_sight_is_another_though_its_row_has_the_same_details),
        cmocka_unit_test(details_and_other_rows_may_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
