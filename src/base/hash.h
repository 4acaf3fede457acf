// A fast 64-bit hash for tables, ids and noticing change. Not cryptographic.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Chain calls by passing the previous result as `seed`.
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_text(uint64_t seed, const char *text);
uint64_t hash_number(uint64_t seed, uint64_t number);
