// Growing bytes, always followed by a NUL. A zeroed buffer is empty.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/format.h"

struct buffer {
    char *data;
    size_t length, capacity;
};

// Leaves the buffer empty and usable.
void buffer_finish(struct buffer *buffer);
// Never NULL.
const char *buffer_text(const struct buffer *buffer);

// Adds `size` bytes for the caller to fill, and returns them.
char *buffer_extend(struct buffer *buffer, size_t size);
void buffer_truncate(struct buffer *buffer, size_t length);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_puts(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void buffer_append_base64(struct buffer *buffer, const void *bytes, size_t size);
