#include "desktop/win32/clipboard_backup.h"

#include <string.h>

#include "base/clock.h"

enum { SIZE_LIMIT = 256 * 1024 * 1024 };

struct saved_format {
    UINT format;
    void *bytes;
    size_t size;
};

// Formats that Windows makes again from a saved one, or that point into the owner's OLE object.
static bool is_redundant(UINT format) {
    if (format == CF_BITMAP || format == CF_PALETTE)
        return IsClipboardFormatAvailable(CF_DIB);
    if (format == CF_METAFILEPICT)
        return IsClipboardFormatAvailable(CF_ENHMETAFILE);
    return format == RegisterClipboardFormatW(L"DataObject") ||
           format == RegisterClipboardFormatW(L"Ole Private Data");
}

// Formats whose handle means something only to GDI or to the owner.
static bool is_opaque(UINT format) {
    return format == CF_BITMAP || format == CF_PALETTE || format == CF_METAFILEPICT ||
           format == CF_OWNERDISPLAY || format == CF_DSPBITMAP || format == CF_DSPMETAFILEPICT ||
           format == CF_DSPENHMETAFILE || (format >= CF_PRIVATEFIRST && format <= CF_PRIVATELAST);
}

static bool read_format(struct arena *arena, size_t room, struct saved_format *saved) {
    HANDLE data = GetClipboardData(saved->format);
    if (!data)
        return false;
    bool metafile = saved->format == CF_ENHMETAFILE;
    saved->size = metafile ? GetEnhMetaFileBits(data, 0, NULL) : GlobalSize(data);
    if (saved->size > room)
        return false;
    saved->bytes = arena_alloc(arena, saved->size);
    if (metafile)
        return GetEnhMetaFileBits(data, (UINT)saved->size, saved->bytes) != 0;
    const void *bytes = GlobalLock(data);
    if (!bytes)
        return false;
    memcpy(saved->bytes, bytes, saved->size);
    GlobalUnlock(data);
    return true;
}

void clipboard_backup_take(struct clipboard_backup *backup, int64_t deadline) {
    size_t room = SIZE_LIMIT;
    for (UINT format = 0; (format = EnumClipboardFormats(format));) {
        if (is_redundant(format))
            continue;
        struct saved_format saved = {format};
        if (is_opaque(format) || clock_left(deadline) == 0 ||
            !read_format(&backup->arena, room, &saved)) {
            backup->incomplete = true;
            continue;
        }
        room -= saved.size;
        backup->formats = arena_grow(&backup->arena, backup->formats, backup->count, sizeof saved);
        backup->formats[backup->count++] = saved;
    }
}

bool clipboard_put_bytes(UINT format, const void *bytes, size_t size) {
    HGLOBAL block = GlobalAlloc(GMEM_MOVEABLE, size);
    void *memory = block ? GlobalLock(block) : NULL;
    if (memory) {
        memcpy(memory, bytes, size);
        GlobalUnlock(block);
        if (SetClipboardData(format, block))
            return true;
    }
    GlobalFree(block);
    return false;
}

static bool put_metafile(const struct saved_format *saved) {
    HENHMETAFILE metafile = SetEnhMetaFileBits((UINT)saved->size, saved->bytes);
    if (metafile && SetClipboardData(CF_ENHMETAFILE, metafile))
        return true;
    DeleteEnhMetaFile(metafile);
    return false;
}

bool clipboard_backup_put(const struct clipboard_backup *backup) {
    bool whole = !backup->incomplete;
    for (size_t i = 0; i < backup->count; i++) {
        const struct saved_format *saved = &backup->formats[i];
        whole &= saved->format == CF_ENHMETAFILE
                     ? put_metafile(saved)
                     : clipboard_put_bytes(saved->format, saved->bytes, saved->size);
    }
    return whole;
}

void clipboard_backup_finish(struct clipboard_backup *backup) {
    arena_finish(&backup->arena);
    *backup = (struct clipboard_backup){0};
}
