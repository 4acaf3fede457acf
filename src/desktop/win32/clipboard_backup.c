#include "desktop/win32/clipboard_backup.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"

enum { SIZE_LIMIT = 256 * 1024 * 1024, OPEN_MS = 1000 };

struct saved_format {
    UINT format;
    void *bytes;
    size_t size;
};

// Clipboard managers open it for a moment after every change.
bool clipboard_open(HWND window, struct error *error) {
    for (int64_t deadline = clock_now() + OPEN_MS; !OpenClipboard(window); clock_sleep(2))
        if (clock_left(deadline) == 0)
            return FAIL(error, ERR_CLIPBOARD, "another program keeps the clipboard open");
    return true;
}

// Formats that Windows makes again from a saved one, that only show another in a viewer, or that
// point into the owner's OLE object.
static bool is_redundant(UINT format) {
    if (format == CF_BITMAP || format == CF_PALETTE)
        return IsClipboardFormatAvailable(CF_DIB);
    if (format == CF_METAFILEPICT)
        return IsClipboardFormatAvailable(CF_ENHMETAFILE);
    return format == CF_DSPBITMAP || format == CF_DSPMETAFILEPICT || format == CF_DSPENHMETAFILE ||
           format == RegisterClipboardFormatW(L"DataObject") ||
           format == RegisterClipboardFormatW(L"Ole Private Data");
}

// Formats whose handle means something only to GDI or to the owner, and files that are not on a
// disk, such as attachments, which only the owner's OLE object can give one by one.
static bool is_opaque(UINT format) {
    return format == CF_BITMAP || format == CF_PALETTE || format == CF_METAFILEPICT ||
           format == CF_OWNERDISPLAY || (format >= CF_PRIVATEFIRST && format <= CF_PRIVATELAST) ||
           (format == RegisterClipboardFormatW(L"FileContents") &&
            !IsClipboardFormatAvailable(CF_HDROP));
}

static bool copy_data(struct arena *arena, HANDLE data, struct saved_format *saved) {
    // A block cannot be empty, and a format may say something by its presence alone.
    saved->bytes = arena_alloc(arena, MAX_OF(saved->size, (size_t)1));
    if (saved->size == 0) {
        saved->size = 1;
        return true;
    }
    if (saved->format == CF_ENHMETAFILE)
        return GetEnhMetaFileBits(data, (UINT)saved->size, saved->bytes) != 0;
    const void *bytes = GlobalLock(data);
    if (!bytes)
        return false;
    memcpy(saved->bytes, bytes, saved->size);
    GlobalUnlock(data);
    return true;
}

bool clipboard_backup_take(struct clipboard_backup *backup, int64_t deadline, struct error *error) {
    size_t room = SIZE_LIMIT;
    for (UINT format = 0; (format = EnumClipboardFormats(format));) {
        if (is_redundant(format))
            continue;
        if (is_opaque(format))
            return FAIL(error, ERR_CLIPBOARD, "only its owner can read what is on the clipboard");
        HANDLE data = GetClipboardData(format);
        if (clock_left(deadline) == 0)
            return FAIL(error, ERR_CLIPBOARD, "the program that owns the clipboard is too slow");
        // One that the owner lists and then refuses is no loss: nobody could have pasted it.
        if (!data)
            continue;
        struct saved_format saved = {format, .size = format == CF_ENHMETAFILE
                                                         ? GetEnhMetaFileBits(data, 0, NULL)
                                                         : GlobalSize(data)};
        if (saved.size >= room || !copy_data(&backup->arena, data, &saved))
            return FAIL(error, ERR_CLIPBOARD, "what is on the clipboard is too large to be saved");
        room -= saved.size;
        backup->formats = arena_grow(&backup->arena, backup->formats, backup->count, sizeof saved);
        backup->formats[backup->count++] = saved;
    }
    return true;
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

bool clipboard_backup_put(const struct clipboard_backup *backup, UINT only) {
    bool whole = true;
    for (size_t i = 0; i < backup->count; i++) {
        const struct saved_format *saved = &backup->formats[i];
        if (!only || saved->format == only)
            whole &= saved->format == CF_ENHMETAFILE
                         ? put_metafile(saved)
                         : clipboard_put_bytes(saved->format, saved->bytes, saved->size);
    }
    return whole;
}

void clipboard_backup_promise(const struct clipboard_backup *backup) {
    for (size_t i = 0; i < backup->count; i++)
        SetClipboardData(backup->formats[i].format, NULL);
}

void clipboard_backup_finish(struct clipboard_backup *backup) {
    arena_finish(&backup->arena);
    *backup = (struct clipboard_backup){0};
}
