// cmocka, and a seeded generator for property tests: a failure comes back on every run.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

// From `least` to `most`, both included.
int random_between(int least, int most);
// Up to `limit` characters, rich in those that could break a line, a string or an encoding.
const char *random_text(struct arena *arena, int limit);
