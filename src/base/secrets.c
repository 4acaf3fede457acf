#include "base/secrets.h"

#include <string.h>

#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"

static bool is_secret_word(const char *word) {
    static const char *const ENDINGS[] = {"APIKEY",   "TOKEN",  "SECRET",
                                          "PASSWORD", "PASSWD", "PASSPHRASE"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (text_ends_nocase(word, ENDINGS[i]))
            return true;
    return text_equal_nocase(word, "KEY");
}

bool secrets_include(const char *variable) {
    struct arena arena = {0};
    bool secret = false;
    for (const char *at = variable; *at && *at != '='; at += *at == '_') {
        size_t length = strcspn(at, "_=");
        secret |= is_secret_word(arena_strndup(&arena, at, length));
        at += length;
    }
    arena_finish(&arena);
    return secret;
}

void secrets_forget(void) {
    struct arena arena = {0};
    for (const char **variable = process_environment(&arena); *variable; variable++)
        if (secrets_include(*variable))
            process_unset_variable(arena_strndup(&arena, *variable, strcspn(*variable, "=")));
    arena_finish(&arena);
}
