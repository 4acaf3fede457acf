#include "support/check.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

int random_between(int least, int most) {
    static uint64_t drawn;
    return least + (int)(hash_number(20270101, drawn++) % (uint64_t)(most - least + 1));
}

const char *random_text(struct arena *arena, int limit) {
    static const uint32_t AWKWARD[] = {'"',  '\\', '\n',   '\r',   '\t',    0x1B,
                                       0x7F, 0x85, 0x2028, 0x202E, '[',     ']',
                                       ' ',  '=',  0x4F60, 0x301,  0x1F469, 0x10FFFF};
    struct buffer text = {0};
    for (int left = random_between(0, limit); left > 0; left--)
        text_append(&text, random_between(0, 1) ? AWKWARD[random_between(0, COUNT_OF(AWKWARD) - 1)]
                                                : (uint32_t)random_between('0', 'z'));
    const char *copy = arena_strdup(arena, buffer_text(&text));
    buffer_finish(&text);
    return copy;
}
