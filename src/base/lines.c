#include "base/lines.h"

#include <string.h>

#include "base/memory.h"

enum { CHUNK = 64 * 1024 };

static bool fill(struct line_reader *reader) {
    struct buffer *pending = &reader->pending;
    size_t kept = pending->length - reader->start;
    if (reader->start)
        memmove(pending->data, pending->data + reader->start, kept);
    reader->start = 0;
    buffer_truncate(pending, kept);
    size_t got = stream_read(reader->stream, buffer_extend(pending, CHUNK), CHUNK);
    buffer_truncate(pending, kept + got);
    return got > 0;
}

enum line_result line_read(struct line_reader *reader, const char **bytes, size_t *size) {
    for (bool more = true;; more = fill(reader)) {
        *bytes = buffer_text(&reader->pending) + reader->start;
        *size = reader->pending.length - reader->start;
        const char *feed = memchr(*bytes, '\n', *size);
        if (feed)
            *size = (size_t)(feed - *bytes);
        bool ends = feed || !more, too_long = reader->in_long_line || *size > reader->limit;
        if (!ends && *size <= reader->limit)
            continue;
        reader->start += *size + (feed != NULL);
        reader->in_long_line = !ends;
        if (too_long)
            return ends ? LINE_LAST_PIECE : LINE_PIECE;
        return feed || *size ? LINE_WHOLE : LINE_END;
    }
}

bool line_read_bytes(struct line_reader *reader, size_t size, struct buffer *bytes) {
    while (size > 0) {
        if (reader->start == reader->pending.length && !fill(reader))
            return false;
        size_t taken = MIN_OF(size, reader->pending.length - reader->start);
        buffer_append(bytes, reader->pending.data + reader->start, taken);
        reader->start += taken;
        size -= taken;
    }
    return true;
}

void line_reader_finish(struct line_reader *reader) {
    buffer_finish(&reader->pending);
}
