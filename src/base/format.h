#pragma once

// Marks a printf-like function. MinGW's plain `printf` archetype would mean the pre-C99 dialect.
#ifdef __clang__
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define PRINTF_LIKE(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#endif
