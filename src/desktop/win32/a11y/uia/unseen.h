// The rows and cells of a list or table that are not on screen.
#pragma once

#include "desktop/win32/a11y/uia/client.h"

// Adds to `list` the rows that the job's search wants and that it lacks. `is_long` says that it
// has children which have not been read.
void uia_add_unseen_rows(struct job *job, const struct uia *uia, IUIAutomationElement *source,
                         struct element *list, bool is_long);
// Fills in `job->cells` through the Grid pattern.
bool uia_read_cells(struct job *job, const struct uia *uia, IUIAutomationElement *table);
