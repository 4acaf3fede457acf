// One bounded conversation with an application, on a thread that can be abandoned.
#pragma once

#include <windows.h>

#include "desktop/accessibility.h"
#include "desktop/win32/native.h"

// What a11y_search_tree asks for beyond an ordinary read.
struct search {
    bool on;
    const char *text;
    size_t limit;
};

// A call owns all that its work touches, since the work may outlive the caller's interest.
struct call {
    struct arena arena;
    struct error error;
    HWND window;
    struct rect bounds;
    // Nothing is asked of the application after this.
    int64_t deadline;
    // A message went unanswered, so what was read since then means nothing.
    bool unanswered;

    // The request.
    const struct provider *provider;
    const char *key;
    enum element_action action;
    struct search search;
    // Also the answers to reads of text and of cells.
    struct a11y_text text;
    struct a11y_cells cells;

    // The answer.
    struct a11y_tree tree;
    size_t element_count;
    struct element *element;
    enum delivery delivery;

    // Private to call.c.
    bool (*work)(struct call *call);
    bool succeeded, acts;
    DWORD thread;
    struct call *next;
};

// `key` is copied, and may be NULL.
struct call *call_create(const struct window *window, const struct provider *provider,
                         const char *key);

// Both of these destroy the call.

// Runs `work`. If that succeeds, `*answer` is a copy of the call, whose memory is now `arena`'s.
bool call_read(struct call *call, bool (*work)(struct call *call), struct arena *arena,
               struct call *answer, struct error *error);
// Runs `work`, which sets `delivery`.
enum delivery call_act(struct call *call, bool (*work)(struct call *call), int timeout_ms,
                       struct error *error);

// Whether an abandoned read still waits on the window's thread.
bool call_is_stuck(const struct window *window);

// Whether there is time left to ask anything. Checked directly before every action, so that an
// abandoned call never acts late.
bool call_has_time(struct call *call);
// Whether the tree may take one more element at this depth. If not, it is marked as truncated.
bool call_tree_has_room(struct call *call, int depth);
// The same for a row that a search has found, which may use some of the time kept for wrapping up.
bool call_has_room_for_found(struct call *call);
// An element without a name, of this call's window.
struct element *call_new_element(struct call *call, const char *key, enum role role);
void call_add_element(struct call *call, struct element *parent, struct element *child);
// Reads the whole tree again, on behalf of a call that is about one element.
bool call_read_tree_again(struct call *call);
// The last element of the call's tree that claims the focus, which is the innermost; or NULL.
struct element *call_find_focused(const struct call *call);
// Sets `call->element` to the focused element of a fresh tree. Fails if it may have been cut off.
bool call_search_focus(struct call *call);
// Gives the element as much of `value` as a tree holds.
void call_set_value(struct call *call, struct element *element, const wchar_t *value,
                    size_t length);

// Sets the error for an element that no longer exists. Returns NULL.
void *call_element_gone(struct call *call);
// Sets the error for a failed COM call. Returns false.
bool call_failed(struct call *call, HRESULT result);
// How far an action got that ended with `result`.
enum delivery call_delivery(struct call *call, HRESULT result);

// For `return REFUSE(call, code, "...")`.
#define REFUSE(call, ...) (error_set(&(call)->error, __VA_ARGS__), NOT_DELIVERED)
