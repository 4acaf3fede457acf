#include "support/check.h"

#include <string.h>

#include "base/memory.h"
#include "policy/config.h"
#include "policy/deny.h"

static struct arena arena;

static struct settings settings_from(const char *text) {
    struct error error;
    struct settings settings;
    json_t *values = config_parse("config.json", text, strlen(text), &error);
    assert_non_null(values);
    assert_true(settings_read(&arena, values, &settings, NULL, &error));
    json_decref(values);
    return settings;
}

TEST(the_defaults_are_the_safe_ones) {
    struct settings settings = settings_from("{}");
    assert_true(settings.enabled && settings.audit && settings.show_overlay);
    assert_false(settings.allow_browsers || settings.fx_hide_cursor);
    assert_int_equal(settings.stop_key.chord.key, K_ESCAPE);
    assert_int_equal(settings.max_nodes, 400);
    assert_int_equal(settings.max_image_pixels, 1049088);
}

TEST(a_config_as_people_save_it_means_the_same_as_a_clean_one) {
    struct settings settings =
        settings_from("\xEF\xBB\xBF{\r\n\t\"accessMode\": \" Selected\",\r\n \"allowedApps\": [\" "
                      "Notepad.EXE\xC2\xA0\", \"记事本\"],\r\n"
                      " \"fx\": {\"motion\": \"lead\"}, \"annotate.grid\": false, \"maxNodes\": "
                      "50.0\r\n}\r\n\r\n");
    assert_int_equal(settings.access_mode, ACCESS_SELECTED);
    assert_int_equal(settings.fx_motion, MOTION_LEAD);
    assert_int_equal(settings.max_nodes, 50);
    assert_false(settings.annotate_grid);
    assert_true(app_is_allowed(&settings, "notepad.exe", "") &&
                app_is_allowed(&settings, "notepad", "") &&
                app_is_allowed(&settings, "记事本.exe", ""));
    assert_false(app_is_allowed(&settings, "notepad++.exe", ""));
}

TEST(a_broken_config_is_an_error_with_its_line) {
    static const char *const CASES[][2] = {
        {"", "line 1"},
        {"[]", "must be a JSON object"},
        {"{\n\"audit\": true,\n}", "line 3"},
        {"{\n\"audit\": true,\n\"audit\": false}", "line 3: duplicate"},
        {"{\"fx\": {\"trail\": true},\n\"fx.trail\": false}",
         "line 2: fx.trail must be given only once"},
        {"{\n\n\"allowBrowsers\": \"false\"}", "line 3: allowBrowsers must be true or false"},
        {"{\"accessMode\": \"selcted\"}", "accessMode must be \"desktop\" or \"selected\""},
        {"{\"allowedApps\": \"notepad\"}", "allowedApps must be a list"},
        {"{\"allowedApps\": [\" \"]}", "allowedApps must be a list"},
        {"{\"maxNodes\": 0}", "maxNodes must be a whole number from 1"},
        {"{\"stopKey\": \"\"}", "stopKey must be a key"},
        {"{\"fx\": {\n\"glow\": true}}", "line 2: there is no setting \"fx.glow\""},
        {"\xFF\xFE{", "UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct error error;
        assert_null(config_parse("config.json", CASES[i][0], strlen(CASES[i][0]), &error));
        if (!strstr(error.message, CASES[i][1]))
            fail_msg("%s", error.message);
    }
}

static bool is_denied(const char *config, const char *app, const char *class_name,
                      const char *title) {
    struct settings settings = settings_from(config);
    return deny_window(
        &settings,
        &(struct window){.app = app, .program = "", .class_name = class_name, .title = title});
}

TEST(windows_are_judged_by_program_and_class_and_not_by_title) {
    for (const char *const *app =
             (const char *[]){"CMD.EXE", "WindowsTerminal.exe", "pwsh", "gnome-terminal-server",
                              "KeePassXC.exe", "1Password.exe", "consent.exe", "pinentry-gnome3",
                              "msedge.exe", "firefox-esr", NULL};
         *app; app++)
        assert_true(is_denied("{}", *app, "", "notes"));
    assert_true(is_denied("{}", "python.exe", "ConsoleWindowClass", ""));
    assert_true(is_denied("{}", "bwrap", "org.keepassxc.KeePassXC", ""));
    for (const char *const *app = (const char *[]){"notepad.exe", "explorer.exe", "nautilus",
                                                   "steam", "shotwell", "cmder-notes", "", NULL};
         *app; app++)
        assert_false(is_denied("{}", *app, "", "password ideas - cmd.exe - Terminal"));
}

TEST(allowing_browsers_does_not_allow_the_hosts_page_or_anything_else) {
    static const char CONFIG[] = "{\"allowBrowsers\": true, \"allowedApps\": [\"cmd.exe\"]}";
    assert_false(is_denied(CONFIG, "chrome.exe", "", "News"));
    assert_true(is_denied(CONFIG, "chrome.exe", "", "DeepSeek Harness - Google Chrome"));
    assert_true(is_denied(CONFIG, "cmd.exe", "", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_the_safe_ones),
        cmocka_unit_test(a_config_as_people_save_it_means_the_same_as_a_clean_one),
        cmocka_unit_test(a_broken_config_is_an_error_with_its_line),
        cmocka_unit_test(windows_are_judged_by_program_and_class_and_not_by_title),
        cmocka_unit_test(allowing_browsers_does_not_allow_the_hosts_page_or_anything_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
