// File descriptor chores that the Linux code shares.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool descriptor_write_all(int descriptor, const void *bytes, size_t size);
// False at the deadline. The end of input counts as readable.
bool descriptor_wait_readable(int descriptor, int64_t deadline);
