#include "desktop/win32/a11y/uia/seek.h"

#include <string.h>

#include "base/memory.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/uia/element.h"

enum { CLIMB_LIMIT = 32 };

bool uia_is_in_view(IUIAutomationElement *source, struct rect view) {
    return !uia_flag(source, UIA_IsOffscreenPropertyId, false) &&
           rect_overlaps(uia_bounds(source), view);
}

// The index at the middle of the view, from a scroll position and a view size in percent.
static int middle_index(int count, double position, double size) {
    double share = (MAX_OF(position, 0) / 100 * (100 - size) + size / 2) / 100;
    return MAX_OF(0, MIN_OF((int)(share * count), count - 1));
}

static IUIAutomationElement *by_grid(const struct uia *uia, IUIAutomationElement *list) {
    IUIAutomationGridPattern *grid;
    IUIAutomationScrollPattern *scroll = NULL;
    IUIAutomationElement *cell = NULL, *cached = NULL;
    int rows, columns;
    double down, height, across, width;
    if (SUCCEEDED(UIA_PATTERN(list, Grid, &grid)) &&
        SUCCEEDED(UIA_PATTERN(list, Scroll, &scroll)) &&
        SUCCEEDED(IUIAutomationGridPattern_get_CurrentRowCount(grid, &rows)) &&
        SUCCEEDED(IUIAutomationGridPattern_get_CurrentColumnCount(grid, &columns)) &&
        SUCCEEDED(IUIAutomationScrollPattern_get_CurrentVerticalScrollPercent(scroll, &down)) &&
        SUCCEEDED(IUIAutomationScrollPattern_get_CurrentVerticalViewSize(scroll, &height)) &&
        SUCCEEDED(IUIAutomationScrollPattern_get_CurrentHorizontalScrollPercent(scroll, &across)) &&
        SUCCEEDED(IUIAutomationScrollPattern_get_CurrentHorizontalViewSize(scroll, &width)) &&
        SUCCEEDED(IUIAutomationGridPattern_GetItem(grid, middle_index(rows, down, height),
                                                   middle_index(columns, across, width), &cell)) &&
        cell)
        IUIAutomationElement_BuildUpdatedCache(cell, uia->request, &cached);
    object_release(cell);
    object_release(scroll);
    object_release(grid);
    return cached;
}

static IUIAutomationElement *by_point(const struct job *job, const struct uia *uia,
                                      struct rect view) {
    struct point middle = rect_centre(view);
    POINT point = {middle.x, middle.y};
    IUIAutomationElement *found = NULL;
    // Whatever covers the list is another application's, and must not be asked.
    if (GetAncestor(WindowFromPoint(point), GA_ROOT) == job->window)
        IUIAutomation_ElementFromPointBuildCache(uia->automation, point, uia->request, &found);
    return found;
}

HRESULT uia_rows_where(const struct uia *uia, IUIAutomationCondition *also,
                       IUIAutomationCondition **rows) {
    static const CONTROLTYPEID ROW_TYPES[] = {UIA_ListItemControlTypeId, UIA_TreeItemControlTypeId,
                                              UIA_DataItemControlTypeId, UIA_CustomControlTypeId};
    IUIAutomationCondition *types[COUNT_OF(ROW_TYPES)] = {0}, *any = NULL;
    HRESULT result = S_OK;
    for (size_t i = 0; SUCCEEDED(result) && i < COUNT_OF(types); i++)
        result = IUIAutomation_CreatePropertyCondition(
            uia->automation, UIA_ControlTypePropertyId,
            ((VARIANT){.vt = VT_I4, .lVal = ROW_TYPES[i]}), &types[i]);
    if (SUCCEEDED(result))
        result = IUIAutomation_CreateOrConditionFromNativeArray(uia->automation, types,
                                                                COUNT_OF(types), &any);
    if (SUCCEEDED(result))
        result = IUIAutomation_CreateAndCondition(uia->automation, also, any, rows);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        object_release(types[i]);
    object_release(any);
    return result;
}

static HRESULT by_search(const struct uia *uia, IUIAutomationElement *list,
                         IUIAutomationElement **found) {
    // Only rows: a scroll bar and a header are on screen wherever the list is scrolled to.
    IUIAutomationCondition *wanted = NULL;
    HRESULT result = uia->on_screen ? uia_rows_where(uia, uia->on_screen, &wanted) : E_NOTIMPL;
    if (SUCCEEDED(result))
        result = IUIAutomationElement_FindFirstBuildCache(list, TreeScope_Descendants, wanted,
                                                          uia->request, found);
    object_release(wanted);
    return result;
}

// Takes over `found`. Gives the child of the list that it is or lies in, if it is in view.
static IUIAutomationElement *row_holding(struct job *job, const struct uia *uia,
                                         const char *list_key, struct rect view,
                                         IUIAutomationElement *found) {
    bool usable = found && uia_is_in_view(found, view);
    for (int i = 0; usable && found && i < CLIMB_LIMIT && uia_window(found) != job->window; i++) {
        IUIAutomationElement *parent;
        uia_navigate(uia, found, UIA_PARENT, &parent);
        if (parent && strcmp(uia_key(job, parent), list_key) == 0) {
            object_release(parent);
            return found;
        }
        object_release(found);
        found = parent;
    }
    object_release(found);
    return NULL;
}

HRESULT uia_seek_row(struct job *job, const struct uia *uia, IUIAutomationElement *list,
                     struct rect view, bool may_search, IUIAutomationElement **row) {
    const char *key = uia_key(job, list);
    if ((*row = row_holding(job, uia, key, view, by_grid(uia, list))) ||
        (*row = row_holding(job, uia, key, view, by_point(job, uia, view))))
        return S_OK;

    IUIAutomationElement *found = NULL;
    HRESULT result = may_search ? by_search(uia, list, &found) : E_FAIL;
    if (!found)
        return result;
    *row = row_holding(job, uia, key, view, found);
    return *row ? S_OK : E_FAIL;
}
