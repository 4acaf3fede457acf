#include "gate/paste_check.h"

#include "base/memory.h"
#include "desktop/desktop.h"
#include "policy/deny.h"
#include "policy/keys.h"
#include "tree/name.h"

bool check_board(struct gate *gate, enum board which, enum error_code code) {
    struct call *call = gate->call;
    struct clipboard_origin origin;
    if ((which == BOARD_PRIMARY && !(desktop->capabilities & HAS_PRIMARY_SELECTION)) ||
        !desktop->clipboard.origin(&call->arena, which, &origin))
        return true;
    if (origin.secret)
        return FAIL(gate->error, code,
                    "that would paste what may be a password, which only the user may do");
    origin.source.title = "";
    const char *denied = deny_window(&call->settings, &origin.source);
    const struct window_set *windows = &gate->scene.window_set;
    for (size_t i = 0; i < windows->count && !denied && origin.source.process.pid; i++)
        if (windows->items[i].window.process.pid == origin.source.process.pid &&
            origin.source.process.pid != gate->scene.members[0].process.pid)
            denied = windows->items[i].denied;
    return !denied || FAIL(gate->error, code, "that would paste what was copied from %s", denied);
}

static bool is_paste_command(struct arena *arena, enum role role, const char *label) {
    static const char *const WORDS[] = {"paste",    "粘贴",    "貼上",   "貼り付け", "붙여넣기",
                                        "einfügen", "coller",  "pegar",  "incolla",  "colar",
                                        "plakken",  "wklej",   "vložit", "вставить", "вставити",
                                        "yapıştır", "klistra", "liitä",  "لصق",      "הדבק"};
    if (role != ROLE_MENUITEM && role != ROLE_BUTTON)
        return false;
    const char *name = name_plain(arena, label, true);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (name_has_words(name, name_plain(arena, WORDS[i], false)))
            return true;
    return false;
}

bool check_paste_command(struct gate *gate, const struct line *line) {
    return !is_paste_command(&gate->call->arena, line->element.role, line->label) ||
           check_board(gate, BOARD_CLIPBOARD, ERR_CLIPBOARD);
}

// In an open menu, Return or any letter may be the one that chooses Paste.
static bool check_open_menu(struct gate *gate) {
    struct scene_tree tree;
    if (check_board(gate, BOARD_CLIPBOARD, ERR_KEY_DENIED))
        return true;
    struct error refusal = *gate->error;
    if (!scene_tree_read(gate->call, &gate->scene, &tree, gate->error))
        return false;
    for (size_t i = 0; i < tree.listing.count; i++) {
        const struct line *line = &tree.listing.lines[i];
        if (line->element.role == ROLE_MENUITEM &&
            is_paste_command(&gate->call->arena, ROLE_MENUITEM, line->label))
            return FAIL(gate->error, refusal.code, "%s; click the item that is meant",
                        refusal.message);
    }
    return true;
}

bool check_paste_key(struct gate *gate, struct chord chord) {
    const struct element *focused = gate->focused;
    bool presses = chord.key == K_RETURN || chord.key == K_PAD_ENTER || chord.key == ' ';
    // Some toolkits paste the primary selection with Shift+Insert.
    if (keys_paste(chord))
        return check_board(gate, BOARD_CLIPBOARD, ERR_KEY_DENIED) &&
               (chord.key != K_INSERT || check_board(gate, BOARD_PRIMARY, ERR_KEY_DENIED));
    if (presses && focused && is_paste_command(&gate->call->arena, focused->role, focused->name))
        return check_board(gate, BOARD_CLIPBOARD, ERR_KEY_DENIED);
    return !(presses || chord.key < K_RETURN) || !scene_has_popup(&gate->scene) ||
           check_open_menu(gate);
}
