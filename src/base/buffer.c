#include "base/buffer.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void buffer_finish(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

const char *buffer_text(const struct buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

char *buffer_extend(struct buffer *buffer, size_t size) {
    size_t needed = buffer->length + size + 1;
    if (!buffer->data || needed > buffer->capacity) {
        buffer->capacity = MAX_OF(needed, 2 * buffer->capacity + 64);
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    buffer->length += size;
    buffer->data[buffer->length] = '\0';
    return buffer->data + buffer->length - size;
}

void buffer_truncate(struct buffer *buffer, size_t length) {
    if (length < buffer->length) {
        buffer->length = length;
        buffer->data[length] = '\0';
    }
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (size)
        memcpy(buffer_extend(buffer, size), bytes, size);
}

void buffer_puts(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length > 0)
        vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
}

void buffer_append_base64(struct buffer *buffer, const void *bytes, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *in = bytes;
    char *out = buffer_extend(buffer, (size + 2) / 3 * 4);
    for (size_t at = 0; at < size; at += 3, out += 4) {
        size_t left = size - at;
        uint32_t group = (uint32_t)in[at] << 16 | (left > 1 ? (uint32_t)in[at + 1] << 8 : 0) |
                         (left > 2 ? in[at + 2] : 0);
        out[0] = DIGITS[group >> 18];
        out[1] = DIGITS[group >> 12 & 63];
        out[2] = left > 1 ? DIGITS[group >> 6 & 63] : '=';
        out[3] = left > 2 ? DIGITS[group & 63] : '=';
    }
}
