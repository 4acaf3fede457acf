#include "base/line_file.h"

#include <string.h>

#include "base/file.h"
#include "base/thread.h"

bool line_file_append(const char *folder, const char *name, int64_t limit, const char *line,
                      struct error *error) {
    static struct mutex mutex;
    struct arena arena = {0};
    const char *path = arena_printf(&arena, "%s/%s", folder, name);
    const char *text = arena_printf(&arena, "%s\n", line);
    mutex_lock(&mutex);
    int64_t size = file_size(path);
    // A rotation that fails, as it does while another program holds the file, costs no line.
    if (size >= limit)
        file_rename(path, arena_printf(&arena, "%s.1", path), error);
    bool written = (size >= 0 || file_make_folder(folder, error)) &&
                   file_append(path, text, strlen(text), error);
    mutex_unlock(&mutex);
    arena_finish(&arena);
    return written;
}
