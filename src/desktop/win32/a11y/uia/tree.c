#include "desktop/win32/a11y/uia/tree.h"

#include <string.h>

#include "base/clock.h"
#include "desktop/win32/a11y/control.h"
#include "desktop/win32/a11y/message/list.h"
#include "desktop/win32/a11y/message/menu.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/uia/children.h"
#include "desktop/win32/a11y/uia/chromium.h"
#include "desktop/win32/a11y/uia/element.h"
#include "desktop/win32/a11y/uia/unseen.h"

enum { WAKING_MS = 1200, WAKING_PAUSE_MS = 100 };

// An element whose children are still to be fetched.
struct pending {
    IUIAutomationElement *source;
    struct element *element;
    // What its scrolling ancestors leave of the screen.
    struct rect view;
    int depth;
    bool holds_rows;
    // A search has read only some of its rows.
    bool is_long;
};

struct reading {
    struct job *job;
    const struct uia *uia;
    bool one_by_one;
    struct pending *queue;
    size_t count;
};

static const struct rect EVERYWHERE = {-(1 << 29), -(1 << 29), 1 << 30, 1 << 30};

static bool is_collection(enum role role) {
    return role == ROLE_LIST || role == ROLE_TREE || role == ROLE_TABLE;
}

static void enqueue(struct reading *reading, struct pending pending) {
    reading->queue =
        arena_grow(&reading->job->arena, reading->queue, reading->count, sizeof pending);
    reading->queue[reading->count++] = pending;
    IUIAutomationElement_AddRef(pending.source);
}

// A stand-in for a scrolled-out row that holds visible ones, which would be pruned along with it.
static struct element *wrapper_for(struct job *job, IUIAutomationElement *source,
                                   struct rect view) {
    const char *key = arena_printf(&job->arena, "%s+", uia_key(job, source));
    struct element *wrapper = job_new_element(job, key, ROLE_GROUP);
    wrapper->bounds = view;
    return wrapper;
}

static void add_child(struct reading *reading, const struct pending *parent,
                      struct uia_child child) {
    struct job *job = reading->job;
    // UIA counts the windows that this one owns among its children.
    HWND window = uia_window(child.source);
    if (window && GetAncestor(window, GA_ROOT) != job->window)
        return;
    enum role role = uia_role(child.source);
    struct rect bounds = uia_bounds(child.source);
    bool clipping_window = window && role == ROLE_GROUP && job_leaves_out(job, bounds);
    if (!child.hidden && (clipping_window || job_can_skip(job, parent->element, role, bounds)))
        return;
    struct element *element = child.hidden ? wrapper_for(job, child.source, parent->view)
                                           : uia_describe(job, child.source);
    // Something else is drawn at the place of what a search finds out of sight.
    bool unseen = job->search.on && !child.hidden &&
                  (uia_flag(child.source, UIA_IsOffscreenPropertyId, false) ||
                   (parent->holds_rows && !rect_is_empty(element->bounds) &&
                    !rect_overlaps(element->bounds, parent->view)));
    if (unseen || (job->search.on && rect_is_empty(parent->view)))
        element->bounds = (struct rect){0};
    job_add_element(job, parent->element, element);
    if (uia_is_leaf(element))
        return;
    // The list of a native combo box is a window of its own.
    if (job->search.on && control_kind(job, window) == CONTROL_COMBO_BOX)
        combo_add_choices(job, window, element);

    role = element->role;
    struct rect view = role == ROLE_COMBOBOX || role == ROLE_MENU ? EVERYWHERE : parent->view;
    if ((is_collection(role) || (element->states & STATE_CLIPS)) && !rect_is_empty(element->bounds))
        view = rect_intersect(view, element->bounds);
    // The children of a row that is scrolled out may be rows that are not.
    if (unseen && role != ROLE_TREEITEM && role != ROLE_GROUP)
        view = (struct rect){0};
    bool holds_rows = is_collection(role) || role == ROLE_TREEITEM || role == ROLE_COMBOBOX ||
                      (role == ROLE_GROUP && parent->holds_rows);
    enqueue(reading, (struct pending){child.source, element, view, parent->depth + 1, holds_rows});
}

static HRESULT fetch(struct reading *reading, struct pending *parent,
                     struct uia_children *children) {
    struct job *job = reading->job;
    if (!parent->holds_rows)
        return uia_fetch_children(job, reading->uia, parent->source, reading->one_by_one, children);
    if (job->search.on) {
        HRESULT result =
            uia_fetch_first_rows(job, reading->uia, parent->source, children, &parent->is_long);
        if (!parent->is_long || rect_is_empty(parent->view))
            return result;
    }
    enum role role = parent->element->role;
    return uia_fetch_rows(job, reading->uia, parent->source, parent->view,
                          is_collection(role) || role == ROLE_GROUP, children);
}

static HRESULT add_children(struct reading *reading, struct pending *parent) {
    struct job *job = reading->job;
    struct uia_children children = {0};
    HRESULT result = fetch(reading, parent, &children);
    for (size_t i = 0; i < children.count; i++) {
        if (job_tree_has_room(job, parent->depth + 1))
            add_child(reading, parent, children.items[i]);
        object_release(children.items[i].source);
    }
    return result;
}

// Breadth first, so that a read which is cut short has the window's outline rather than one corner.
static bool read_levels(struct job *job, const struct uia *uia, bool one_by_one) {
    IUIAutomationElement *plain = NULL, *top = NULL;
    HRESULT result = IUIAutomation_ElementFromHandle(uia->automation, job->window, &plain);
    if (SUCCEEDED(result) && plain)
        result = IUIAutomationElement_BuildUpdatedCache(plain, uia->raw_request, &top);
    object_release(plain);
    if (FAILED(result) || !top)
        return job_failed(job, FAILED(result) ? result : E_FAIL);

    struct element *root = job->tree.root;
    root->first_child = root->last_child = NULL;
    job->element_count = 0;
    if (root->role == ROLE_TOOLTIP && !*root->name)
        root->name = uia_string(job, top, UIA_NamePropertyId);
    struct reading reading = {job, uia, one_by_one};
    bool holds_rows = is_collection(uia_role(top));
    enqueue(&reading,
            (struct pending){top, root, holds_rows ? job->bounds : EVERYWHERE, 0, holds_rows});
    object_release(top);

    bool timed_out = false;
    for (size_t next = 0; next < reading.count; next++) {
        struct pending parent = reading.queue[next];
        if (!timed_out && job_tree_has_room(job, parent.depth)) {
            HRESULT fetched = add_children(&reading, &parent);
            timed_out = fetched == (HRESULT)UIA_E_TIMEOUT;
            // Further down, a failure is an element that went away while we read.
            result = next == 0 ? fetched : result;
            job->has_gaps |= FAILED(fetched);
        }
        reading.queue[next].is_long = parent.is_long;
    }
    // Last, so that it is known which rows the tree has already.
    for (const struct pending *at = reading.queue; at < reading.queue + reading.count; at++) {
        if (job->search.on && at->holds_rows && !timed_out && job_tree_has_room(job, at->depth))
            uia_add_unseen_rows(job, uia, at->source, at->element, at->is_long);
        object_release(at->source);
    }
    if (timed_out)
        job->tree.truncated = "time";
    return root->first_child || SUCCEEDED(result) || job_failed(job, result);
}

static bool has_page(const struct element *root) {
    for (const struct element *at = root; at; at = element_following(at, root))
        if (at->role == ROLE_DOCUMENT && at->first_child)
            return true;
    return false;
}

static IUIAutomationElement *fetch_focus(const struct uia *uia,
                                         IUIAutomationCacheRequest *request) {
    IUIAutomationElement *source = NULL;
    return SUCCEEDED(IUIAutomation_GetFocusedElementBuildCache(uia->automation, request, &source))
               ? source
               : NULL;
}

// The focus may be in an inner part, which the tree shows only as the control around it. That
// control need not admit that the part is a password field.
static IUIAutomationElement *find_focus(const struct uia *uia) {
    IUIAutomationElement *source = fetch_focus(uia, uia->raw_request);
    if (!source || uia_flag(source, UIA_IsControlElementPropertyId, true) ||
        uia_flag(source, UIA_IsPasswordPropertyId, false))
        return source;
    object_release(source);
    return fetch_focus(uia, uia->request);
}

enum focus_answer uia_ask_focus(struct job *job, const struct uia *uia, struct element **focused) {
    *focused = NULL;
    if (GetForegroundWindow() != job->window)
        return FOCUS_ELSEWHERE;
    IUIAutomationElement *source = find_focus(uia);
    if (!source)
        return FOCUS_UNKNOWN;
    HWND window = uia_window(source);
    bool ours = GetForegroundWindow() == job->window &&
                (!window || GetAncestor(window, GA_ROOT) == job->window);
    if (ours && window != job->window) {
        *focused = uia_describe(job, source);
        (*focused)->states |= STATE_FOCUSED;
    }
    object_release(source);
    return ours ? FOCUS_HERE : FOCUS_ELSEWHERE;
}

static void add_focus(struct job *job, const struct uia *uia) {
    struct element *root = job->tree.root, *focused;
    if (job_find_focused(job) || !job_has_time(job) ||
        uia_ask_focus(job, uia, &focused) != FOCUS_HERE || !focused)
        return;
    for (struct element *at = root; at; at = element_following(at, root)) {
        if (strcmp(at->key, focused->key) == 0) {
            at->states |= STATE_FOCUSED;
            return;
        }
    }
    job_add_element(job, root, focused);
}

bool uia_serves(struct job *job) {
    const struct uia *uia = uia_connect(job);
    if (!uia)
        return false;
    // LibreOffice hangs when UIA's bridge to MSAA asks for all children at once.
    if (control_class_starts(job->window, L"SAL"))
        return FAIL(&job->error, ERR_UNSUPPORTED, "This application is read through MSAA.");
    if (!uia->has_patterns && !uia_is_native(job->window))
        return FAIL(&job->error, ERR_UNSUPPORTED,
                    "This system's UI Automation has no patterns for standard controls.");
    return true;
}

bool uia_read_tree(struct job *job) {
    if (!uia_serves(job))
        return false;
    const struct uia *uia = uia_connect(job);
    bool waking = chromium_wake(job);
    // Only the whole tree shows whether the page has woken.
    if (waking)
        job->search.area = (struct rect){0};
    if (!read_levels(job, uia, false))
        return false;
    // Chromium builds a page's tree in the background, and announces that to nobody who asked.
    for (int64_t deadline = clock_now() + WAKING_MS;
         waking && !has_page(job->tree.root) && !job->tree.truncated && clock_left(deadline);) {
        clock_sleep(WAKING_PAUSE_MS);
        if (!read_levels(job, uia, true))
            return false;
    }
    if (waking && has_page(job->tree.root))
        chromium_note_awake(job);
    add_focus(job, uia);
    // UIA has the items of a native menu only while it is open.
    menu_add_closed_items(job, job->tree.root);
    return true;
}
