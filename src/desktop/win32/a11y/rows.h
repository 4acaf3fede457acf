// Searching and reading rows that can only be asked about one at a time.
#pragma once

#include "desktop/win32/a11y/job.h"

struct rows {
    int count;
    // "" for a row that has no name.
    const char *(*name_at)(struct job *job, void *source, int index);
    void *source;
    // The message by which the source, a control, finds a whole name itself; or 0.
    UINT find_message;
};

// The indices of the rows that the job's search wants, in order. If any may have been missed, the
// tree is marked as truncated.
size_t rows_search(struct job *job, struct rows rows, int **indices);

// A scan of names, which is cut short once the whole name that is sought has been seen.
struct scan {
    size_t asked, taken;
    // When to give up looking for further matches; 0 before an exact one.
    int64_t enough;
};

// Whether to ask about one more row. If not, the tree is marked as truncated.
bool rows_scan_on(struct job *job, struct scan *scan);
// Whether the search wants the row of this name.
bool rows_scan_takes(struct job *job, struct scan *scan, const char *name);

// Fills in `job->cells` for a table of this size. `text_at` sets the job's error if it fails.
bool rows_read_cells(struct job *job, int rows, int columns,
                     const char *(*text_at)(struct job *job, void *source, int row, int column),
                     void *source);
