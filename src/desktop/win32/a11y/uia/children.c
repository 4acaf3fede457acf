#include "desktop/win32/a11y/uia/children.h"

#include <string.h>

#include "base/memory.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/uia/element.h"
#include "desktop/win32/a11y/uia/seek.h"

// This many hidden children in a row end the visible ones. A table's children may be its cells,
// with the scrolled-out columns of each row between them.
enum { ROW_GAP = 8, CELL_GAP = 64 };
// A search reads all of a list this short, with what lies inside its rows.
enum { SHORT_LIST = 50 };

static void add(struct job *job, struct uia_children *children, IUIAutomationElement *source,
                bool hidden) {
    children->items =
        arena_grow(&job->arena, children->items, children->count, sizeof *children->items);
    children->items[children->count++] = (struct uia_child){source, hidden};
    IUIAutomationElement_AddRef(source);
}

static bool is_offscreen(IUIAutomationElement *source) {
    return uia_flag(source, UIA_IsOffscreenPropertyId, false);
}

// Replaces `*row` by its sibling, which is NULL at the end and on failure.
static HRESULT step(const struct uia *uia, IUIAutomationElement **row,
                    enum uia_direction direction) {
    IUIAutomationElement *from = *row;
    HRESULT result = uia_navigate(uia, from, direction, row);
    object_release(from);
    return result;
}

static HRESULT find_all(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                        struct uia_children *children) {
    IUIAutomationElementArray *found = NULL;
    int count = 0;
    IUIAutomationCondition *wanted = job->search.on ? uia->controls : uia->on_screen;
    HRESULT result = IUIAutomationElement_FindAllBuildCache(parent, TreeScope_Children, wanted,
                                                            uia->request, &found);
    if (SUCCEEDED(result) && found)
        result = IUIAutomationElementArray_get_Length(found, &count);
    for (int i = 0; i < count; i++) {
        IUIAutomationElement *child = NULL;
        if (SUCCEEDED(IUIAutomationElementArray_GetElement(found, i, &child)) && child)
            add(job, children, child, false);
        object_release(child);
    }
    object_release(found);
    return result;
}

HRESULT uia_fetch_children(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                           bool one_by_one, struct uia_children *children) {
    if (!one_by_one && uia->on_screen) {
        HRESULT result = find_all(job, uia, parent, children);
        // A subtree that is being rebuilt fails in passing, and is worth a second try.
        if (SUCCEEDED(result) || result == (HRESULT)UIA_E_TIMEOUT)
            return result;
    }
    IUIAutomationElement *child;
    HRESULT result = uia_navigate(uia, parent, UIA_FIRST_CHILD, &child);
    for (; child && children->count < A11Y_ELEMENT_LIMIT && job_tree_has_room(job, 0);
         result = step(uia, &child, UIA_NEXT))
        if (job->search.on || !is_offscreen(child))
            add(job, children, child, false);
    object_release(child);
    return result;
}

HRESULT uia_fetch_first_rows(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                             struct uia_children *children, bool *is_long) {
    size_t most = job->search.text ? SHORT_LIST : MAX_OF(job->search.limit, (size_t)SHORT_LIST);
    IUIAutomationElement *row;
    HRESULT result = uia_navigate(uia, parent, UIA_FIRST_CHILD, &row);
    for (; row && children->count < most && job_tree_has_room(job, 0);
         result = step(uia, &row, UIA_NEXT))
        add(job, children, row, false);
    *is_long = row;
    object_release(row);
    return result;
}

struct row_walk {
    struct job *job;
    const struct uia *uia;
    IUIAutomationElement *parent;
    struct rect view;
    int gap;
    struct uia_children *children;
    // How many of the children were found before the jump, and may be met again after it.
    size_t early_count;
    bool saw_row, passed_middle;
};

static bool is_visible(const struct row_walk *walk, IUIAutomationElement *row) {
    return uia_is_in_view(row, walk->view);
}

static bool may_hold_rows(IUIAutomationElement *row) {
    int state = uia_integer(row, UIA_ExpandCollapseExpandCollapseStatePropertyId,
                            ExpandCollapseState_LeafNode);
    return state == ExpandCollapseState_Expanded || state == ExpandCollapseState_PartiallyExpanded;
}

// A group of rows that has no extent of its own, as web pages make.
static bool is_bare_group(IUIAutomationElement *row) {
    return uia_role(row) == ROLE_GROUP && !is_offscreen(row) && rect_is_empty(uia_bounds(row));
}

static void keep(struct row_walk *walk, IUIAutomationElement *row, bool hidden) {
    const char *key = walk->early_count ? uia_key(walk->job, row) : NULL;
    for (size_t i = 0; i < walk->early_count; i++)
        if (strcmp(uia_key(walk->job, walk->children->items[i].source), key) == 0)
            return;
    add(walk->job, walk->children, row, hidden);
}

static void note_visible(struct row_walk *walk, IUIAutomationElement *row) {
    int type = uia_integer(row, UIA_ControlTypePropertyId, 0);
    if (type == UIA_ScrollBarControlTypeId || type == UIA_HeaderControlTypeId ||
        type == UIA_HeaderItemControlTypeId)
        return;
    struct rect bounds = uia_bounds(row);
    walk->saw_row = true;
    walk->passed_middle |= bounds.y + bounds.height > rect_centre(walk->view).y;
}

// Keeps the visible rows from `*row` on, and leaves `*row` where a gap ended them, or NULL.
static HRESULT walk_forward(struct row_walk *walk, IUIAutomationElement **row, bool cross_gaps) {
    HRESULT result = S_OK;
    for (int hidden = 0;
         *row && job_tree_has_room(walk->job, 0) && walk->children->count < A11Y_ELEMENT_LIMIT;
         result = step(walk->uia, row, UIA_NEXT)) {
        if (is_visible(walk, *row)) {
            keep(walk, *row, false);
            note_visible(walk, *row);
            hidden = 0;
            continue;
        }
        if (++hidden > walk->gap && (walk->saw_row || !cross_gaps))
            break;
        if (is_bare_group(*row) || (!walk->saw_row && may_hold_rows(*row)))
            keep(walk, *row, true);
    }
    return result;
}

// From a row in view back to the one before the first in view, which may hold visible rows itself.
static IUIAutomationElement *rewind_from(struct row_walk *walk, IUIAutomationElement *start) {
    IUIAutomationElement *row = start;
    IUIAutomationElement_AddRef(row);
    for (int hidden = !is_visible(walk, row);
         hidden < walk->gap && job_tree_has_room(walk->job, 0);) {
        step(walk->uia, &row, UIA_PREVIOUS);
        if (!row)
            break;
        hidden = is_visible(walk, row) ? 0 : hidden + 1;
        if (hidden <= 1) {
            object_release(start);
            start = row;
            IUIAutomationElement_AddRef(start);
        }
    }
    object_release(row);
    return start;
}

HRESULT uia_fetch_rows(struct job *job, const struct uia *uia, IUIAutomationElement *parent,
                       struct rect view, bool scrolls, struct uia_children *children) {
    int gap = uia_role(parent) == ROLE_TABLE ? CELL_GAP : ROW_GAP;
    struct row_walk walk = {job, uia, parent, view, gap, children, children->count};
    IUIAutomationElement *row;
    HRESULT result = uia_navigate(uia, parent, UIA_FIRST_CHILD, &row);
    if (row)
        result = walk_forward(&walk, &row, false);

    // What was seen so far may be a pinned heading, with the real rows thousands further on.
    if (row && scrolls && !walk.passed_middle && job_tree_has_room(job, 0)) {
        IUIAutomationElement *anchor = NULL;
        HRESULT sought = uia_seek_row(job, uia, parent, view, !walk.saw_row, &anchor);
        if (anchor) {
            object_release(row);
            row = rewind_from(&walk, anchor);
            walk.early_count = children->count;
            walk.saw_row = false;
            result = walk_forward(&walk, &row, false);
        } else if (FAILED(sought) && !walk.saw_row) {
            result = walk_forward(&walk, &row, true);
        }
    }
    object_release(row);
    return result;
}
