// The driver and the gate against a desktop in memory, for failures that no real one gives on
// demand.
#include "support/check.h"

#include <string.h>

#include "base/clock.h"
#include "base/json.h"
#include "control/switch.h"
#include "support/desktop.h"
#include "tools/run.h"

static struct client client = {1};
static struct reply reply;
static bool blind;
static char window[WINDOW_ID_SIZE], observation[OBSERVATION_ID_SIZE];

static void run(const char *tool, json_t *arguments) {
    struct order order = {tool_find(tool), arguments, .blind = blind};
    struct call call = {.client = &client};
    ticket_init(&call.ticket, clock_now() + 30000);
    reply_finish(&reply);
    order_run(&order, &call, &reply, &(struct question){0});
    arena_finish(&call.arena);
    json_decref(arguments);
}

static void assert_outcome(const char *status, const char *code) {
    const char *given = json_text(json_object_get(reply.header, "error"), "code");
    assert_string_equal(given ? given : "", code);
    assert_string_equal(json_text(reply.header, "status"), status);
}

static size_t list(void) {
    run("computer_list_windows", NULL);
    const json_t *windows = json_object_get(reply.header, "windows");
    size_t count = json_array_size(windows);
    if (count > 0)
        memcpy(window, json_text(json_array_get(windows, count - 1), "id"), sizeof window);
    return count;
}

// The lowest window.
static void observe(void) {
    list();
    run("computer_get_window_state", json_pack("{s:s}", "window", window));
    if (json_text(reply.header, "observation_id"))
        memcpy(observation, json_text(reply.header, "observation_id"), sizeof observation);
}

static void act(const char *tool, json_t *arguments) {
    json_object_set_new(arguments, "window", json_string(window));
    json_object_set_new(arguments, "observation_id", json_string(observation));
    run(tool, arguments);
}

static void type(const char *text) {
    observe();
    act("computer_type_text", json_pack("{s:s}", "text", text));
}

static void click_point(void) {
    act("computer_click", json_pack("{s:i,s:i}", "x", 20, "y", 20));
}

static void cover(void) {
    fake.windows[fake.count++] = fake.windows[0];
    fake.windows[0] =
        (struct window){999, 0, {20, 1}, "Other", "", "", "other", {300, 300, 50, 50}, .dpi = 96};
}

static int reset(void **state) {
    (void)state;
    fake_reset();
    blind = false;
    return !switch_resume(&(struct error){0});
}

TEST(typing_is_verified_only_by_the_expected_value) {
    fake.text_after_input = "a\r\nb";
    type("a\nb");
    assert_outcome("verified", "");
    fake.text_after_input = "completed";
    type("c");
    assert_outcome("dispatched", "");
    assert_string_equal(json_text(reply.header, "value"), "completed");
    type("d");
    assert_outcome("outcome_unknown", "NO_EFFECT");
    assert_int_equal(fake.inputs, 3);
}

TEST(text_that_may_have_arrived_is_not_sent_again_by_another_route) {
    fake.insertion = MAYBE_DELIVERED;
    type("x");
    assert_outcome("outcome_unknown", "TIMEOUT");
    assert_int_equal(fake.inputs, 1);
    assert_false(fake.lent);
    click_point();
    assert_outcome("rejected", "STALE_OBSERVATION");
}

TEST(a_paste_is_refused_if_somebody_has_copied_meanwhile) {
    fake.insertion = NOT_DELIVERED;
    fake.copied_meanwhile = true;
    type("x");
    assert_outcome("rejected", "CLIPBOARD");
    assert_int_equal(fake.inputs, 0);
}

TEST(the_clipboard_is_restored_whether_or_not_the_text_is_taken) {
    fake.insertion = NOT_DELIVERED;
    fake.ignores_paste = true;
    type("x");
    assert_outcome("outcome_unknown", "NO_EFFECT");
    assert_false(fake.lent);
    fake.ignores_paste = false;
    fake.text_after_input = "x";
    type("x");
    assert_outcome("verified", "");
    assert_false(fake.lent);
}

TEST(a_clipboard_that_cannot_be_saved_is_left_alone) {
    fake.insertion = NOT_DELIVERED;
    fake.clipboard_is_unsavable = true;
    type("two\nlines");
    assert_outcome("rejected", "CLIPBOARD");
    assert_int_equal(fake.inputs, 0);
    fake.text_after_input = "one line";
    type("one line");
    assert_outcome("verified", "");
    assert_string_equal(json_text(reply.header, "via"), "keys");
}

static void select_text(const char *text) {
    observe();
    act("computer_select_text", json_pack("{s:i,s:s}", "element_index", 1, "text", text));
}

TEST(arrow_keys_select_where_no_request_does) {
    fake.text = "e\u0301e\u0301e\u0301 one 你好 two e\u0301e\u0301 end";
    const char *parts[] = {"two e\u0301e\u0301", "one 你", "end", "e\u0301e\u0301e\u0301"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        select_text(parts[i]);
        assert_outcome("verified", "");
        assert_int_equal(fake.anchor, strstr(fake.text, parts[i]) - fake.text);
        assert_int_equal(fake.caret, fake.anchor + strlen(parts[i]));
    }
}

TEST(arrow_keys_are_given_up_when_they_lead_nowhere_or_too_far) {
    char text[3000] = "ab";
    memset(text + 2, '-', sizeof text - 4);
    text[sizeof text - 2] = 'z';
    fake.text = text;
    select_text("z");
    assert_outcome("rejected", "UNSUPPORTED");
    assert_int_equal(fake.inputs, 0);
    fake.ignores_arrows = true;
    select_text("b");
    assert_outcome("outcome_unknown", "NO_EFFECT");
    assert_int_equal(fake.inputs, 1);
}

TEST(a_batch_does_not_type_after_a_selection_that_was_not_made) {
    fake.text = "one two";
    fake.hides_selection = true;
    select_text("two");
    assert_outcome("dispatched", "");
    assert_non_null(strstr(json_text(reply.header, "note"), "only given the focus"));
    observe();
    act("computer_run_steps",
        json_pack("{s:[{s:s,s:i,s:s},{s:s,s:s}]}", "steps", "tool", "select_text", "element_index",
                  1, "text", "two", "tool", "type_text", "text", "three"));
    assert_outcome("rejected", "UNSUPPORTED");
    assert_int_equal(fake.inputs, 0);
}

TEST(a_screen_copy_is_taken_only_of_an_uncovered_window) {
    fake.capture_fails = true;
    observe();
    assert_string_equal(json_text(json_object_get(reply.header, "screenshot"), "method"),
                        "screen_copy");
    cover();
    observe();
    assert_int_equal(fake.screen_copies, 1);
    assert_int_equal(reply.image.length, 0);
    assert_non_null(strstr(reply.text.data, "edit \"Text\""));
    click_point();
    assert_outcome("rejected", "SCREENSHOT_REQUIRED");
}

TEST(a_click_in_the_background_selects_a_row_and_does_not_open_it) {
    fake.control.role = ROLE_LISTITEM;
    fake.control.actions = DO_INVOKE | DO_SELECT;
    observe();
    act("computer_click", json_pack("{s:i,s:b}", "element_index", 1, "background", true));
    assert_int_equal(fake.performed, DO_SELECT);
}

TEST(a_model_without_images_may_not_aim_by_them) {
    blind = true;
    observe();
    assert_int_equal(reply.image.length, 0);
    click_point();
    assert_outcome("rejected", "SCREENSHOT_REQUIRED");
    act("computer_click", json_pack("{s:i}", "element_index", 1));
    assert_outcome("dispatched", "");
}

TEST(an_elevated_window_or_one_that_stays_behind_gets_nothing) {
    fake.windows[0].elevated = true;
    type("x");
    assert_outcome("rejected", "ELEVATED");
    fake.windows[0].elevated = false;
    fake.focus = 999;
    fake.activation_is_refused = true;
    type("x");
    assert_outcome("rejected", "FOCUS_REQUIRED");
    assert_int_equal(fake.inputs, 0);
}

TEST(nothing_is_done_while_an_elevated_window_would_swallow_the_stop_key) {
    cover();
    fake.windows[0].elevated = true;
    fake.focus = fake.windows[0].handle;
    fake.text_after_input = "x";
    observe();
    const char *form = "{s:i,s:s,s:b}";
    act("computer_set_value", json_pack(form, "element_index", 1, "value", "x", "background", 1));
    assert_outcome("rejected", "ELEVATED");
    assert_int_equal(fake.inputs, 0);
    fake.focus = fake.windows[1].handle;
    act("computer_set_value", json_pack(form, "element_index", 1, "value", "x", "background", 1));
    assert_outcome("verified", "");
}

TEST(an_id_ends_with_the_process_though_handle_and_pid_come_back) {
    observe();
    fake.windows[0].process.started++;
    click_point();
    assert_outcome("rejected", "WINDOW_UNKNOWN");
}

TEST(a_window_that_is_mostly_a_terminal_is_denied_from_then_on) {
    fake.control.role = ROLE_TERMINAL;
    fake.text = "secret";
    observe();
    assert_string_equal(json_text(reply.header, "withheld"), "terminal");
    assert_null(strstr(reply.text.data, "secret"));
    click_point();
    assert_outcome("rejected", "APP_DENIED");
    act("computer_press_key", json_pack("{s:s}", "key", "Tab"));
    assert_outcome("rejected", "APP_DENIED");
    fake.control.bounds = fake.windows[0].bounds;
    observe();
    assert_outcome("rejected", "APP_DENIED");
    assert_int_equal(list(), 0);
}

TEST(the_desktop_shell_is_never_the_host) {
    client.ancestors[client.ancestor_count++] = fake.windows[0].process;
    assert_int_equal(list(), 0);
    fake.windows[0].app = "Explorer.EXE";
    assert_int_equal(list(), 1);
    client.ancestor_count = 0;
}

TEST(a_stop_holds_even_if_it_cannot_be_recorded) {
    fake.stop_flag_is_unwritable = true;
    run("computer_stop", NULL);
    assert_outcome("outcome_unknown", "UNSUPPORTED");
    list();
    assert_outcome("rejected", "STOPPED");
}

#define WITH_RESET(test) cmocka_unit_test_setup(test, reset)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RESET(typing_is_verified_only_by_the_expected_value),
        WITH_RESET(text_that_may_have_arrived_is_not_sent_again_by_another_route),
        WITH_RESET(a_paste_is_refused_if_somebody_has_copied_meanwhile),
        WITH_RESET(the_clipboard_is_restored_whether_or_not_the_text_is_taken),
        WITH_RESET(a_clipboard_that_cannot_be_saved_is_left_alone),
        WITH_RESET(arrow_keys_select_where_no_request_does),
        WITH_RESET(arrow_keys_are_given_up_when_they_lead_nowhere_or_too_far),
        WITH_RESET(a_batch_does_not_type_after_a_selection_that_was_not_made),
        WITH_RESET(a_screen_copy_is_taken_only_of_an_uncovered_window),
        WITH_RESET(a_click_in_the_background_selects_a_row_and_does_not_open_it),
        WITH_RESET(a_model_without_images_may_not_aim_by_them),
        WITH_RESET(an_elevated_window_or_one_that_stays_behind_gets_nothing),
        WITH_RESET(nothing_is_done_while_an_elevated_window_would_swallow_the_stop_key),
        WITH_RESET(an_id_ends_with_the_process_though_handle_and_pid_come_back),
        WITH_RESET(a_window_that_is_mostly_a_terminal_is_denied_from_then_on),
        WITH_RESET(the_desktop_shell_is_never_the_host),
        WITH_RESET(a_stop_holds_even_if_it_cannot_be_recorded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
