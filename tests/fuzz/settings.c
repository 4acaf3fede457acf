#include "fuzz.h"

#include <string.h>

#include "policy/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = {0};
    struct error error;
    struct settings settings;
    json_t *values = config_parse("config.json", (const char *)data, size, &error);
    if (values)
        REQUIRE(settings_read(&arena, values, &settings, NULL, &error) && settings.max_nodes > 0 &&
                settings.stop_key.chord.key);
    else
        REQUIRE(strstr(error.message, "config.json, line "));
    json_decref(values);
    arena_finish(&arena);
    return 0;
}
