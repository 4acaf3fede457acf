#include "desktop/win32/a11y/uia/unseen.h"

#include <string.h>

#include "desktop/win32/a11y/bstr.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/rows.h"
#include "desktop/win32/a11y/uia/element.h"
#include "desktop/win32/a11y/uia/seek.h"
#include "desktop/win32/a11y/uia/virtual.h"

// PropertyConditionFlags_MatchSubstring, of Windows 10 1809, which MinGW's client header lacks.
enum { MATCH_SUBSTRING = 2 };

static void add_if_new(struct job *job, const struct uia *uia, IUIAutomationElement *found,
                       struct element *list) {
    IUIAutomationElement *source = NULL;
    if (FAILED(IUIAutomationElement_BuildUpdatedCache(found, uia->request, &source)) || !source)
        return;
    const char *key = uia_key(job, source);
    const struct element *at = list;
    while (at && strcmp(at->key, key) != 0)
        at = element_following(at, list);
    if (!at) {
        struct element *row = uia_describe(job, source);
        row->bounds = (struct rect){0};
        job_add_element(job, list, row);
    }
    object_release(source);
}

// By name or by value. Whether a password holds the text is not to be found out this way.
static HRESULT create_match(struct job *job, const struct uia *uia, int flags,
                            IUIAutomationCondition **match) {
    IUIAutomation *automation = uia->automation;
    VARIANT text = {.vt = VT_BSTR, .bstrVal = bstr_from_utf8(&job->arena, job->search.text)};
    VARIANT no = {.vt = VT_BOOL, .boolVal = VARIANT_FALSE};
    IUIAutomationCondition *either[2] = {0}, *valued = NULL, *open = NULL;
    flags |= PropertyConditionFlags_IgnoreCase;
    HRESULT result = IUIAutomation_CreatePropertyConditionEx(automation, UIA_NamePropertyId, text,
                                                             flags, &either[0]);
    if (SUCCEEDED(result) && uia->has_patterns &&
        SUCCEEDED(IUIAutomation_CreatePropertyConditionEx(automation, UIA_ValueValuePropertyId,
                                                          text, flags, &valued)) &&
        SUCCEEDED(
            IUIAutomation_CreatePropertyCondition(automation, UIA_IsPasswordPropertyId, no, &open)))
        IUIAutomation_CreateAndCondition(automation, open, valued, &either[1]);
    if (either[1]) {
        result = IUIAutomation_CreateOrConditionFromNativeArray(automation, either, 2, match);
        object_release(either[0]);
    } else {
        *match = either[0];
    }
    object_release(either[1]);
    object_release(open);
    object_release(valued);
    VariantClear(&text);
    return result;
}

// The application compares the texts, and only the rows that are kept are described. Returns how
// many match, or -1 if that is not known.
static int add_matches(struct job *job, const struct uia *uia, IUIAutomationElement *source,
                       struct element *list, int flags) {
    IUIAutomationCondition *match = NULL, *wanted = NULL;
    IUIAutomationElementArray *found = NULL;
    int count = 0;
    bool searched =
        job_tree_has_room(job, 0) && SUCCEEDED(create_match(job, uia, flags, &match)) &&
        SUCCEEDED(uia_rows_where(uia, match, &wanted)) &&
        SUCCEEDED(IUIAutomationElement_FindAll(source, TreeScope_Descendants, wanted, &found)) &&
        (!found || SUCCEEDED(IUIAutomationElementArray_get_Length(found, &count)));
    for (int i = 0; i < count && (size_t)i < job->search.limit && job_tree_has_room(job, 0); i++) {
        IUIAutomationElement *row = NULL;
        if (SUCCEEDED(IUIAutomationElementArray_GetElement(found, i, &row)) && row)
            add_if_new(job, uia, row, list);
        object_release(row);
    }
    object_release(found);
    object_release(wanted);
    object_release(match);
    return searched ? count : -1;
}

void uia_add_unseen_rows(struct job *job, const struct uia *uia, IUIAutomationElement *source,
                         struct element *list, bool is_long) {
    // The items of a tree's container are only its top level.
    bool flat = list->role == ROLE_LIST || list->role == ROLE_TABLE;
    if ((flat && uia->has_patterns && virtual_add_rows(job, source, list)) || !is_long)
        return;
    int count = job->search.text ? add_matches(job, uia, source, list, MATCH_SUBSTRING) : -1;
    if (count >= 0 && (size_t)count <= job->search.limit)
        return;
    // The best match may be among those that were left out.
    if (job->search.text)
        add_matches(job, uia, source, list, 0);
    job->tree.truncated = "elements";
}

struct grid {
    const struct uia *uia;
    IUIAutomationGridPattern *pattern;
};

static const char *cell_text(struct job *job, void *source, int row, int column) {
    const struct grid *grid = source;
    IUIAutomationElement *item = NULL, *cell = NULL;
    HRESULT result = IUIAutomationGridPattern_GetItem(grid->pattern, row, column, &item);
    if (SUCCEEDED(result) && item)
        result = IUIAutomationElement_BuildUpdatedCache(item, grid->uia->raw_request, &cell);
    const char *text = "";
    if (SUCCEEDED(result) && cell)
        result = uia_content(job, cell, &text);
    object_release(cell);
    object_release(item);
    if (SUCCEEDED(result))
        return text;
    if (result == (HRESULT)UIA_E_ELEMENTNOTAVAILABLE)
        error_set(&job->error, ERR_UNSUPPORTED, "Row %d cannot be read until it is scrolled to.",
                  row + 1);
    else
        job_failed(job, result);
    return NULL;
}

bool uia_read_cells(struct job *job, const struct uia *uia, IUIAutomationElement *table) {
    struct grid grid = {uia};
    int rows = 0, columns = 0;
    HRESULT result = UIA_PATTERN(table, Grid, &grid.pattern);
    if (SUCCEEDED(result))
        result = IUIAutomationGridPattern_get_CurrentRowCount(grid.pattern, &rows);
    if (SUCCEEDED(result))
        result = IUIAutomationGridPattern_get_CurrentColumnCount(grid.pattern, &columns);
    bool read = SUCCEEDED(result) ? rows_read_cells(job, rows, columns, cell_text, &grid)
                                  : job_failed(job, result);
    object_release(grid.pattern);
    return read;
}
