#include "desktop/linux/virtual/folders.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

static bool make_unique(char *pattern, struct error *error) {
    return mkdtemp(pattern) ||
           FAIL(error, ERR_DESKTOP_UNAVAILABLE, "cannot create %s: %s", pattern, strerror(errno));
}

bool virtual_folders_make(struct arena *arena, const char *parent, struct virtual_folders *folders,
                          struct error *error) {
    struct calendar_time now = clock_calendar();
    char *home = arena_printf(arena, "%s/desktop-%.10s-XXXXXX", parent, now.to_the_second);
    // Not in TMPDIR: the paths of the sockets in it have to be short.
    char *scratch = arena_strdup(arena, "/tmp/deskhand-desktop-XXXXXX");
    *folders = (struct virtual_folders){scratch, home};
    if (!file_make_folder(parent, error) || !make_unique(home, error))
        return FAIL(error, error->code, "%s; set CU_HOME to a folder that can be written",
                    error->message);
    if (make_unique(scratch, error))
        return true;
    rmdir(home);
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

// Hidden folders hold what apps keep for themselves, such as caches and a browser's cookies, and
// empty ones such as Downloads are made unasked. A hidden file may be somebody's work.
static void clear_entry(const char *path, bool hidden) {
    struct stat status;
    if (hidden && lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        remove_tree(path);
    else
        rmdir(path);
}

void virtual_folders_clear(const struct virtual_folders *folders) {
    struct arena arena = {0};
    DIR *entries = opendir(folders->home);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            clear_entry(arena_printf(&arena, "%s/%s", folders->home, entry->d_name),
                        entry->d_name[0] == '.');
    if (entries)
        closedir(entries);
    rmdir(folders->home);
    remove_tree(folders->scratch);
    arena_finish(&arena);
}
