#include "desktop/win32/a11y/rows.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/win32/wide.h"
#include "desktop/win32/a11y/control.h"

// A list of up to ALWAYS_ASKED rows is searched whole, even after an exact match.
enum { ALWAYS_ASKED = 500, AFTER_EXACT_MS = 200, NO_ROW = -1 };

bool rows_scan_on(struct job *job, struct scan *scan) {
    if (scan->taken >= job->search.limit)
        job->tree.truncated = "elements";
    else if (++scan->asked > ALWAYS_ASKED && scan->enough && !clock_left(scan->enough))
        job->tree.truncated = "time";
    else
        return job_tree_has_room(job, 0);
    return false;
}

bool rows_scan_takes(struct job *job, struct scan *scan, const char *name) {
    const char *text = job->search.text;
    if (text && !text_contains_nocase(name, text))
        return false;
    if (text && !scan->enough && text_equal_nocase(name, text))
        scan->enough = clock_now() + AFTER_EXACT_MS;
    scan->taken++;
    return true;
}

// Long lists are mostly sorted, as Explorer sorts. In one that is not, this just finds nothing.
static int bisect(struct job *job, struct rows rows, const wchar_t *wanted) {
    for (int low = 0, high = rows.count; low < high && job_tree_has_room(job, 0);) {
        int middle = low + (high - low) / 2;
        const char *name = rows.name_at(job, rows.source, middle);
        int order =
            CompareStringEx(LOCALE_NAME_USER_DEFAULT, NORM_IGNORECASE | SORT_DIGITSASNUMBERS,
                            wide_from_utf8(&job->arena, name), -1, wanted, -1, NULL, NULL, 0);
        if (order == CSTR_EQUAL)
            return middle;
        if (order == CSTR_LESS_THAN)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_ROW;
}

static int take_exact(struct job *job, struct rows rows, struct scan *scan) {
    const wchar_t *wanted = wide_from_utf8(&job->arena, job->search.text);
    int index = rows.find_message ? (int)control_send(job, rows.source, rows.find_message,
                                                      (WPARAM)NO_ROW, (LPARAM)wanted)
                                  : bisect(job, rows, wanted);
    return index >= 0 && rows_scan_takes(job, scan, rows.name_at(job, rows.source, index)) ? index
                                                                                           : NO_ROW;
}

static int compare_indices(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

size_t rows_search(struct job *job, struct rows rows, int **indices) {
    struct scan scan = {0};
    int *found = arena_alloc(&job->arena, (job->search.limit + 1) * sizeof *found);
    int exact = found[0] = job->search.text ? take_exact(job, rows, &scan) : NO_ROW;
    for (int index = 0; index < rows.count && rows_scan_on(job, &scan); index++)
        if (index != exact &&
            rows_scan_takes(job, &scan,
                            job->search.text ? rows.name_at(job, rows.source, index) : ""))
            found[scan.taken - 1] = index;
    qsort(found, scan.taken, sizeof *found, compare_indices);
    *indices = found;
    return scan.taken;
}

bool rows_read_cells(struct job *job, int rows, int columns,
                     const char *(*text_at)(struct job *job, void *source, int row, int column),
                     void *source) {
    struct rect range = rect_intersect(job->cells.range, (struct rect){0, 0, columns, rows});
    int count = rect_is_empty(range) ? 0 : range.width * range.height;
    const char **texts = arena_alloc(&job->arena, (size_t)count * sizeof *texts);
    for (int i = 0; i < count; i++) {
        if (!job_tree_has_room(job, 0))
            return FAIL(&job->error, ERR_TIMEOUT,
                        "Only %d rows could be read in time, of a table of %d rows and %d columns. "
                        "Ask for a smaller range.",
                        i / range.width, rows, columns);
        const char *text =
            text_at(job, source, range.y + i / range.width, range.x + i % range.width);
        if (!text)
            return false;
        texts[i] = *text ? text : NULL;
    }
    job->cells = (struct a11y_cells){rows, columns, range, texts};
    return true;
}
