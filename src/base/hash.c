#include "base/hash.h"

#include <string.h>

uint64_t hash_number(uint64_t seed, uint64_t number) {
    uint64_t mixed = (seed ^ number) * 0x9E3779B97F4A7C15u + 1;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93u;
    return mixed ^ mixed >> 29;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    const char *at = bytes;
    seed = hash_number(seed, size);
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        seed = hash_number(seed, word);
    }
    uint64_t rest = 0;
    if (size)
        memcpy(&rest, at, size);
    return hash_number(seed, rest);
}

uint64_t hash_text(uint64_t seed, const char *text) {
    return hash_bytes(seed, text, strlen(text));
}
