#include "desktop/win32/a11y/call.h"

#include <stdlib.h>
#include <uiautomation.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "base/win32/wide.h"
#include "desktop/win32/a11y/provider.h"
#include "desktop/win32/worker.h"

enum {
    READ_MS = 3500,
    // A tree stops growing this long before the deadline, so that what was read is not lost.
    WRAP_UP_MS = 800,
    // The caller waits this much longer than the work may, so that the work's own verdict wins.
    GRACE_MS = 100,
    // Each abandoned call holds a thread.
    STUCK_LIMIT = 6,
};

// Calls come one at a time, so between calls these are the abandoned ones.
static struct call *running;
static struct mutex lock;

struct call *call_create(const struct window *window, const struct provider *provider,
                         const char *key) {
    struct call *call = memory_alloc(sizeof *call);
    call->window = native_window(window->handle);
    call->bounds = window->bounds;
    call->thread = GetWindowThreadProcessId(call->window, NULL);
    call->provider = provider;
    call->key = key ? arena_strdup(&call->arena, key) : NULL;
    return call;
}

static void destroy(void *job) {
    struct call *call = job;
    mutex_lock(&lock);
    struct call **link = &running;
    while (*link && *link != call)
        link = &(*link)->next;
    if (*link)
        *link = call->next;
    mutex_unlock(&lock);
    arena_finish(&call->arena);
    free(call);
}

static int stuck_reads(DWORD thread) {
    int count = 0;
    mutex_lock(&lock);
    for (const struct call *call = running; call; call = call->next)
        count += call->thread == thread && !call->acts;
    mutex_unlock(&lock);
    return count;
}

bool call_is_stuck(const struct window *window) {
    return stuck_reads(GetWindowThreadProcessId(native_window(window->handle), NULL)) > 0;
}

static void work_on(void *job) {
    struct call *call = job;
    call->succeeded = call->work(call) && !call->unanswered;
}

// False if the call was abandoned, and is no longer the caller's.
static bool run(struct call *call, bool (*work)(struct call *call), int timeout_ms) {
    call->work = work;
    call->deadline = clock_now() + timeout_ms;
    mutex_lock(&lock);
    call->next = running;
    running = call;
    mutex_unlock(&lock);
    return worker_run(work_on, destroy, call, timeout_ms + GRACE_MS);
}

bool call_read(struct call *call, bool (*work)(struct call *call), struct arena *arena,
               struct call *answer, struct error *error) {
    if (call->provider != &MESSAGE_PROVIDER && stuck_reads(call->thread) >= STUCK_LIMIT) {
        destroy(call);
        return FAIL(error, ERR_TIMEOUT, "The application has not answered earlier requests.");
    }
    if (!run(call, work, READ_MS))
        return FAIL(error, ERR_TIMEOUT, "The application did not describe its controls in time.");
    bool succeeded = call->succeeded;
    if (succeeded) {
        arena_adopt(arena, &call->arena);
        *answer = *call;
    } else {
        *error = call->error;
    }
    destroy(call);
    return succeeded;
}

enum delivery call_act(struct call *call, bool (*work)(struct call *call), int timeout_ms,
                       struct error *error) {
    call->acts = true;
    if (!run(call, work, timeout_ms)) {
        error_set(error, ERR_TIMEOUT, "The application has not answered; a dialog may be open.");
        return MAYBE_DELIVERED;
    }
    enum delivery delivery = call->delivery;
    if (delivery != DELIVERED)
        *error = call->error;
    destroy(call);
    return delivery;
}

bool call_has_time(struct call *call) {
    return clock_left(call->deadline) > 0 ||
           FAIL(&call->error, ERR_TIMEOUT, "The application did not answer in time.");
}

static bool has_room(struct call *call, int depth, int spare_ms) {
    if (call->element_count >= A11Y_ELEMENT_LIMIT)
        call->tree.truncated = "elements";
    else if (call->unanswered || clock_left(call->deadline) < spare_ms)
        call->tree.truncated = "time";
    else if (depth > A11Y_DEPTH_LIMIT)
        call->tree.truncated = "depth";
    else
        return true;
    return false;
}

bool call_tree_has_room(struct call *call, int depth) {
    return has_room(call, depth, WRAP_UP_MS);
}

bool call_has_room_for_found(struct call *call) {
    return has_room(call, 0, WRAP_UP_MS / 2);
}

struct element *call_new_element(struct call *call, const char *key, enum role role) {
    struct element *element = arena_alloc(&call->arena, sizeof *element);
    *element = (struct element){
        .key = key, .window = native_handle(call->window), .role = role, .name = ""};
    return element;
}

void call_add_element(struct call *call, struct element *parent, struct element *child) {
    element_append(parent, child);
    call->element_count++;
}

bool call_read_tree_again(struct call *call) {
    call->tree = (struct a11y_tree){.root = call_new_element(call, "", ROLE_WINDOW)};
    call->tree.root->bounds = call->bounds;
    return call->provider->read_tree(call);
}

struct element *call_find_focused(const struct call *call) {
    struct element *root = call->tree.root, *focused = NULL;
    for (struct element *at = root; at; at = element_following(at, root))
        if (at->states & STATE_FOCUSED)
            focused = at;
    return focused;
}

bool call_search_focus(struct call *call) {
    if (!call_read_tree_again(call))
        return false;
    call->element = call_find_focused(call);
    return call->element || !call->tree.truncated ||
           FAIL(&call->error, ERR_TIMEOUT, "The application did not say what has the focus.");
}

void call_set_value(struct call *call, struct element *element, const wchar_t *value,
                    size_t length) {
    size_t kept = MIN_OF(length, (size_t)ELEMENT_VALUE_LIMIT);
    if (kept < length) {
        element->value_length = length;
        kept -= IS_HIGH_SURROGATE(value[kept - 1]);
    }
    element->value = wide_to_utf8(&call->arena, value, (int)kept);
}

void *call_element_gone(struct call *call) {
    if (!call->unanswered)
        error_set(&call->error, ERR_ELEMENT_CHANGED, "The element is no longer there.");
    return NULL;
}

static enum error_code classify(HRESULT result) {
    switch (result) {
    case (HRESULT)UIA_E_TIMEOUT:
    case RPC_E_TIMEOUT:
        return ERR_TIMEOUT;
    case (HRESULT)UIA_E_ELEMENTNOTAVAILABLE:
    case (HRESULT)UIA_E_ELEMENTNOTENABLED:
    case CO_E_OBJNOTCONNECTED:
    case RPC_E_DISCONNECTED:
        return ERR_ELEMENT_CHANGED;
    case (HRESULT)UIA_E_NOTSUPPORTED:
    case E_NOTIMPL:
    case E_NOINTERFACE:
    case DISP_E_MEMBERNOTFOUND:
        return ERR_UNSUPPORTED;
    default:
        return ERR_FAILED;
    }
}

bool call_failed(struct call *call, HRESULT result) {
    enum error_code code = classify(result);
    const char *cause = code == ERR_TIMEOUT           ? "The application did not answer in time"
                        : code == ERR_ELEMENT_CHANGED ? "The element is gone or disabled"
                        : code == ERR_UNSUPPORTED     ? "The control does not support that"
                                                      : "The application reported a failure";
    return FAIL(&call->error, code, "%s (0x%08lX).", cause, (unsigned long)result);
}

enum delivery call_delivery(struct call *call, HRESULT result) {
    if (SUCCEEDED(result))
        return DELIVERED;
    call_failed(call, result);
    // Any other failure may follow the effect: a button that closes its window answers "gone".
    bool refused =
        call->error.code == ERR_UNSUPPORTED || result == (HRESULT)UIA_E_ELEMENTNOTENABLED;
    return refused ? NOT_DELIVERED : MAYBE_DELIVERED;
}
