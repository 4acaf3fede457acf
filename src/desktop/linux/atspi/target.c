#include "desktop/linux/atspi/target.h"

#include <atspi/atspi-constants.h>

#include "base/memory.h"
#include "base/text.h"
#include "desktop/linux/atspi/key.h"
#include "desktop/linux/atspi/secret.h"

enum { MASK_ATTEMPTS = 3 };

bool target_find(struct arena *arena, const struct window *window, const struct element *element,
                 struct target *target, struct error *error) {
    if (!view_find(arena, window, &target->view, error) ||
        !(target->path = key_resolve(arena, &target->view, element->key, error)))
        return false;
    DBusMessageIter *interfaces =
        rpc_call(target->view.app->peer, error, target->path, "Accessible.GetInterfaces", "");
    if (!interfaces)
        return error->code != ERR_TIMEOUT &&
               FAIL(error, ERR_ELEMENT_CHANGED, "the element no longer exists");
    target->has_text = reply_lists(interfaces, "org.a11y.atspi.Text");
    target->has_editable_text = reply_lists(interfaces, "org.a11y.atspi.EditableText");
    target->has_value = reply_lists(interfaces, "org.a11y.atspi.Value");
    target->has_action = reply_lists(interfaces, "org.a11y.atspi.Action");
    target->has_table = reply_lists(interfaces, "org.a11y.atspi.Table");
    target->has_selection = reply_lists(interfaces, "org.a11y.atspi.Selection");
    return true;
}

bool target_is_sheet(const struct target *target) {
    struct peer peer = target->view.app->peer;
    struct error ignored;
    const char *parent =
        reply_object(rpc_call(peer, &ignored, target->path, "Accessible:Parent", ""), peer.name);
    return parent && reply_integer(rpc_call(peer, &ignored, parent, "Accessible.GetRole", ""), 0) ==
                         ATSPI_ROLE_DOCUMENT_SPREADSHEET;
}

static size_t to_bytes(const struct counted_text *read, int64_t offset) {
    return read->utf16 ? text_utf16_to_offset(read->text.text, (size_t)offset)
                       : text_prefix_size(read->text.text, (size_t)offset);
}

int counted_text_offset(const struct counted_text *read, size_t byte_offset) {
    const char *text = read->text.text;
    return (int)(read->utf16 ? text_offset_to_utf16(text, byte_offset)
                             : text_count(text) - text_count(text + byte_offset));
}

static bool read_whole(struct arena *arena, const struct target *target, struct counted_text *read,
                       struct error *error) {
    struct peer peer = target->view.app->peer;
    const char *path = target->path;
    int64_t length = reply_integer(rpc_call(peer, error, path, "Text:CharacterCount", ""), -1);
    DBusMessageIter *reply =
        length < 0 ? NULL : rpc_call(peer, error, path, "Text.GetText", "ii", 0, (int)length);
    if (!reply)
        return false;
    *read = (struct counted_text){.text.text = arena_strdup(arena, reply_string(reply))};
    read->utf16 = (size_t)length > text_count(read->text.text);
    return true;
}

static bool read_unless_masked(struct arena *arena, const struct target *target, uint32_t role,
                               struct counted_text *read, struct error *error) {
    const struct view *view = &target->view;
    bool compares = view->app->toolkit == TOOLKIT_GTK4;
    if (compares) {
        DBusMessageIter *states =
            rpc_call(view->app->peer, error, target->path, "Accessible.GetState", "");
        if (!states)
            return false;
        compares = secret_may_be_masked(view, role, atspi_read_states(states));
    }
    // The text also differs from what is drawn if it changes between the two questions.
    for (int attempt = 0; attempt < MASK_ATTEMPTS; attempt++) {
        if (!read_whole(arena, target, read, error))
            return false;
        if (!compares || !*read->text.text)
            return true;
        DBusMessageIter *shown =
            rpc_call(view->app->peer, error, target->path, "Text.GetStringAtOffset", "iu", 0,
                     ATSPI_TEXT_GRANULARITY_LINE);
        if (!shown)
            return false;
        if (!secret_is_masked(read->text.text, reply_string(shown)))
            return true;
    }
    return FAIL(error, ERR_UNSUPPORTED, "the element has no text that may be read");
}

bool target_read_text(struct arena *arena, const struct target *target, struct counted_text *read,
                      struct error *error) {
    struct peer peer = target->view.app->peer;
    const char *path = target->path;
    int64_t role = reply_integer(rpc_call(peer, error, path, "Accessible.GetRole", ""), -1);
    if (role < 0)
        return false;
    if (!target->has_text || role == ATSPI_ROLE_PASSWORD_TEXT || role == ATSPI_ROLE_TERMINAL)
        return FAIL(error, ERR_UNSUPPORTED, "the element has no text that may be read");
    if (!read_unless_masked(arena, target, (uint32_t)role, read, error))
        return false;

    int64_t start = reply_integer(rpc_call(peer, error, path, "Text:CaretOffset", ""), -1),
            end = start;
    if (reply_integer(rpc_call(peer, error, path, "Text.GetNSelections", ""), 0) > 0) {
        DBusMessageIter *reply = rpc_call(peer, error, path, "Text.GetSelection", "i", 0);
        start = reply_integer(reply, -1);
        end = reply_integer(reply, -1);
    }
    read->text.has_selection = start >= 0 && end >= 0;
    if (read->text.has_selection) {
        read->text.start = to_bytes(read, MIN_OF(start, end));
        read->text.end = to_bytes(read, MAX_OF(start, end));
    }
    return true;
}
