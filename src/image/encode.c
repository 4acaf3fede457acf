#include "image/encode.h"

#include <libdeflate.h>
#include <libyuv/convert_from_argb.h>
#include <stdlib.h>
#include <turbojpeg.h>

#include "base/memory.h"

// The signature, and the frames of three chunks with the header's content.
enum { PNG_OVERHEAD = 8 + 3 * 12 + 13 };

static void put_word(char *at, uint32_t word) {
    for (int i = 0; i < 4; i++)
        at[i] = (char)(word >> (24 - 8 * i));
}

static size_t open_chunk(struct buffer *out, const char *type) {
    buffer_extend(out, 4);
    buffer_puts(out, type);
    return out->length;
}

static void close_chunk(struct buffer *out, size_t content) {
    size_t size = out->length - content;
    put_word(out->data + content - 8, (uint32_t)size);
    uint32_t checksum = libdeflate_crc32(0, out->data + content - 4, size + 4);
    put_word(buffer_extend(out, 4), checksum);
}

// On flat interfaces, no row filter at the fastest level is both the quickest and the smallest.
static bool encode_png(const struct image *image, struct buffer *out) {
    size_t row = (size_t)image->width * 3 + 1, size = row * image->height;
    uint8_t *rows = memory_resize(NULL, size);
    for (size_t at = 0; at < size; at += row)
        rows[at] = 0;
    ARGBToRAW(image->pixels, image->width * 4, rows + 1, (int)row, image->width, image->height);

    buffer_puts(out, "\x89PNG\r\n\x1A\n");
    size_t content = open_chunk(out, "IHDR");
    put_word(buffer_extend(out, 4), (uint32_t)image->width);
    put_word(buffer_extend(out, 4), (uint32_t)image->height);
    buffer_append(out, "\x08\x02\0\0\0", 5);
    close_chunk(out, content);

    content = open_chunk(out, "IDAT");
    size_t room = IMAGE_BYTE_LIMIT - PNG_OVERHEAD;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t packed = compressor ? libdeflate_zlib_compress(compressor, rows, size,
                                                          buffer_extend(out, room), room)
                               : 0;
    libdeflate_free_compressor(compressor);
    free(rows);
    buffer_truncate(out, content + packed);
    close_chunk(out, content);
    close_chunk(out, open_chunk(out, "IEND"));
    return packed > 0;
}

static bool encode_jpeg(const struct image *image, struct buffer *out) {
    tjhandle compressor = tjInitCompress();
    bool fits = false;
    for (int quality = 85; compressor && quality > 0 && !fits; quality -= 20) {
        unsigned char *bytes = NULL;
        unsigned long size = 0;
        fits = tjCompress2(compressor, image->pixels, image->width, 0, image->height, TJPF_BGRX,
                           &bytes, &size, TJSAMP_420, quality, TJFLAG_FASTDCT) == 0 &&
               size <= IMAGE_BYTE_LIMIT;
        if (fits)
            buffer_append(out, bytes, size);
        tjFree(bytes);
    }
    if (compressor)
        tjDestroy(compressor);
    return fits;
}

const char *image_encode(const struct image *image, struct buffer *out) {
    size_t start = out->length;
    if (encode_png(image, out))
        return "image/png";
    buffer_truncate(out, start);
    return encode_jpeg(image, out) ? "image/jpeg" : NULL;
}
