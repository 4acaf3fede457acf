#include "desktop/win32/a11y/uia/virtual.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/thread.h"
#include "desktop/win32/a11y/bstr.h"
#include "desktop/win32/a11y/key.h"
#include "desktop/win32/a11y/objects.h"
#include "desktop/win32/a11y/rows.h"
#include "desktop/win32/a11y/uia/action.h"
#include "desktop/win32/a11y/uia/element.h"

// A key's detail is this, a hash of the list's key, a count of earlier twins, a space and the name.
static const char MARK = '*';

// The rows that were made lately.
static struct alias {
    uint64_t made;
    char *first_key;
} aliases[64];
static struct mutex lock;

const char *virtual_first_key(struct call *call, const char *key) {
    uint64_t hash = hash_text(0, key);
    mutex_lock(&lock);
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].first_key && aliases[i].made == hash)
            key = arena_strdup(&call->arena, aliases[i].first_key);
    mutex_unlock(&lock);
    return key;
}

static void keep_first_key(const char *made, const char *first_key) {
    static size_t next;
    if (strcmp(made, first_key) == 0)
        return;
    mutex_lock(&lock);
    // The list may have given the row another container since it was last made.
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (aliases[i].first_key && strcmp(aliases[i].first_key, first_key) == 0)
            aliases[i].made = 0;
    struct alias *alias = &aliases[next++ % COUNT_OF(aliases)];
    free(alias->first_key);
    *alias = (struct alias){hash_text(0, made), memory_strdup(first_key)};
    mutex_unlock(&lock);
}

static const char *name_in(const char *key) {
    return strchr(key, ' ') + 1;
}

// What the row's list is remembered under. A placeholder would not do: the next search ends it.
static const char *list_key(struct call *call, const char *key) {
    return arena_strndup(&call->arena, key, strcspn(key, "."));
}

static struct element *describe(struct call *call, const char *key, enum role role) {
    struct element *row = call_new_element(call, key, role);
    row->name = name_in(key);
    row->actions = DO_SCROLL_INTO_VIEW;
    return row;
}

// Replaces `*item` by the next, or the next of that name. It is NULL at the end and on failure.
static HRESULT find_next(struct call *call, IUIAutomationItemContainerPattern *container,
                         const char *name, IUIAutomationElement **item) {
    IUIAutomationElement *after = *item;
    VARIANT value = {.vt = VT_EMPTY};
    if (name)
        value = (VARIANT){.vt = VT_BSTR, .bstrVal = bstr_from_utf8(&call->arena, name)};
    *item = NULL;
    HRESULT result = IUIAutomationItemContainerPattern_FindItemByProperty(
        container, after, name ? UIA_NamePropertyId : 0, value, item);
    VariantClear(&value);
    object_release(after);
    return result;
}

// A placeholder need not tell even its name.
static const char *name_of(struct call *call, IUIAutomationElement *item, const char *fallback) {
    BSTR name = NULL;
    return SUCCEEDED(IUIAutomationElement_get_CurrentName(item, &name)) && name
               ? bstr_take(&call->arena, name)
               : fallback;
}

struct filling {
    struct call *call;
    IUIAutomationElement *source;
    struct element *list;
    // The child after which the next row belongs; NULL for the start.
    struct element *last;
};

static void add_row(struct filling *filling, const char *name) {
    struct call *call = filling->call;
    struct element *list = filling->list;
    int twins = 0;
    bool passed = !filling->last;
    for (struct element *at = list; (at = element_following(at, list));) {
        bool same = strcmp(at->name, name) == 0;
        if (same && passed) {
            filling->last = at->parent == list ? at : filling->last;
            return;
        }
        twins += same;
        passed |= at == filling->last;
    }
    const char *detail = arena_printf(&call->arena, "%c%llx.%d %s", MARK,
                                      (unsigned long long)hash_text(0, list->key), twins, name);
    enum role role = list->role == ROLE_TABLE ? ROLE_ROW : ROLE_LISTITEM;
    struct element *row = describe(call, key_make(&call->arena, KEY_UIA, NULL, detail), role);
    objects_keep(list_key(call, row->key), filling->source, role);

    struct element **link = filling->last ? &filling->last->next : &list->first_child;
    row->parent = list;
    row->next = *link;
    *link = filling->last = row;
    list->last_child = row->next ? list->last_child : row;
    call->element_count++;
}

bool virtual_add_rows(struct call *call, IUIAutomationElement *source, struct element *list) {
    IUIAutomationItemContainerPattern *container;
    if (FAILED(UIA_PATTERN(source, ItemContainer, &container)))
        return false;
    struct filling filling = {call, source, list};
    struct scan scan = {0};
    const char *text = call->search.text, *exact = NULL;
    IUIAutomationElement *item = NULL;
    // The list itself can only look for a whole name.
    if (text && SUCCEEDED(find_next(call, container, text, &item)) && item)
        exact = name_of(call, item, text);
    object_release(item);
    item = NULL;
    if (exact && rows_scan_takes(call, &scan, exact))
        add_row(&filling, exact);

    filling.last = NULL;
    HRESULT result;
    while (SUCCEEDED(result = find_next(call, container, NULL, &item)) && item &&
           rows_scan_on(call, &scan)) {
        const char *name = name_of(call, item, NULL);
        if (!name)
            break;
        if (rows_scan_takes(call, &scan, name))
            add_row(&filling, name);
    }
    if ((item || FAILED(result)) && !call->tree.truncated)
        call->tree.truncated = "elements";
    object_release(item);
    object_release(container);
    return true;
}

bool virtual_is_unmade(struct call *call, const struct uia *uia) {
    if (*key_detail(call->key) != MARK)
        return false;
    IUIAutomationElement *made;
    uia_refresh(call, uia, &made);
    bool shown = made && !uia_flag(made, UIA_IsOffscreenPropertyId, false);
    object_release(made);
    return !shown;
}

// The only item with the name in the call's key. NULL on failure.
static IUIAutomationElement *find_item(struct call *call, long *role) {
    IUIAutomationElement *list = objects_find(list_key(call, call->key), role), *item = NULL;
    IUIAutomationItemContainerPattern *container = NULL;
    const char *name = name_in(call->key);
    bool twinned = false;
    HRESULT result = list ? UIA_PATTERN(list, ItemContainer, &container) : E_FAIL;
    if (SUCCEEDED(result))
        result = find_next(call, container, name, &item);
    if (item && SUCCEEDED(result = find_next(call, container, name, &item)) && !(twinned = item))
        result = find_next(call, container, name, &item);
    object_release(container);
    object_release(list);
    if (item && !twinned)
        return item;
    object_release(item);
    if (twinned)
        error_set(&call->error, ERR_AMBIGUOUS,
                  "Several rows have that name. Scroll to the one that is meant.");
    else if (result == E_INVALIDARG)
        error_set(&call->error, ERR_UNSUPPORTED,
                  "The list cannot go to a row by its name. Scroll to the row.");
    else if (result == (HRESULT)UIA_E_TIMEOUT)
        call_failed(call, result);
    else
        call_element_gone(call);
    return NULL;
}

struct element *virtual_read(struct call *call) {
    long role;
    IUIAutomationElement *item = find_item(call, &role);
    struct element *row = item ? describe(call, call->key, (enum role)role) : NULL;
    object_release(item);
    return row;
}

static enum delivery realize(struct call *call, IUIAutomationElement *item) {
    IUIAutomationVirtualizedItemPattern *pattern;
    HRESULT result = UIA_PATTERN(item, VirtualizedItem, &pattern);
    enum delivery delivery = NOT_DELIVERED;
    if (FAILED(result))
        call_failed(call, result);
    else if (call_has_time(call))
        delivery = call_delivery(call, IUIAutomationVirtualizedItemPattern_Realize(pattern));
    object_release(pattern);
    return delivery;
}

enum delivery virtual_scroll_into_view(struct call *call, const struct uia *uia) {
    IUIAutomationElement *item = find_item(call, NULL), *made = NULL;
    if (!item)
        return NOT_DELIVERED;
    // One that the list has made already may lack the pattern.
    enum delivery realized = realize(call, item), scrolled = NOT_DELIVERED;
    HRESULT result = IUIAutomationElement_BuildUpdatedCache(item, uia->request, &made);
    if (made) {
        keep_first_key(uia_own_key(call, made), call->key);
        objects_keep(call->key, made, 0);
        scrolled = uia_perform(call, made, DO_SCROLL_INTO_VIEW);
    } else {
        call_failed(call, FAILED(result) ? result : (HRESULT)UIA_E_ELEMENTNOTAVAILABLE);
    }
    object_release(made);
    object_release(item);
    return scrolled == NOT_DELIVERED && realized != NOT_DELIVERED ? MAYBE_DELIVERED : scrolled;
}
