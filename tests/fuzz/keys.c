#include "fuzz.h"

#include "base/arena.h"
#include "policy/keys.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct arena arena = {0};
    const char *text = arena_strndup(&arena, (const char *)data, size);
    for (int super_is_ctrl = 0; super_is_ctrl < 2; super_is_ctrl++) {
        struct chord chord;
        struct error error = {0};
        if (keys_parse(text, super_is_ctrl, &chord, &error))
            // The back ends index tables by the key.
            REQUIRE(chord.key >= ' ' && chord.key <= K_F24 && chord.modifiers < 2 * MODIFIER_ALT);
        else
            REQUIRE(error.code == ERR_INVALID_ARGUMENT || error.code == ERR_KEY_DENIED);
    }
    arena_finish(&arena);
    return 0;
}
