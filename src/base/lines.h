// Reading a stream line by line, in bounded memory.
#pragma once

#include "base/buffer.h"
#include "base/stream.h"

struct line_reader {
    struct stream *stream;
    // The longest line, in bytes.
    size_t limit;
    struct buffer pending;
    size_t start;
    bool in_long_line;
};

enum line_result {
    LINE_WHOLE,
    // A line over the limit comes as pieces and then a last piece.
    LINE_PIECE,
    LINE_LAST_PIECE,
    LINE_END,
};

// The bytes, without the line feed, are valid until the next call. A last line needs none.
enum line_result line_read(struct line_reader *reader, const char **bytes, size_t *size);
// Appends exactly `size` raw bytes.
bool line_read_bytes(struct line_reader *reader, size_t size, struct buffer *bytes);
void line_reader_finish(struct line_reader *reader);
