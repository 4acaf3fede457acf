#include "desktop/linux/atspi/secret.h"

#include <atspi/atspi-constants.h>
#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "desktop/linux/atspi/caption.h"

static const char *const PASSWORD_WORDS[] = {
    "password",     "passphrase", "passcode", "passwd",     "passwort", "kennwort",
    "mot de passe", "contraseña", "senha",    "wachtwoord", "hasło",    "пароль",
    "密码",         "密碼",       "口令",     "パスワード", "비밀번호",
};

bool secret_may_be_masked(const struct view *view, uint32_t role, uint64_t states) {
    return view->app->toolkit == TOOLKIT_GTK4 &&
           (role == ATSPI_ROLE_TEXT || role == ATSPI_ROLE_ENTRY) &&
           !atspi_has(states, ATSPI_STATE_MULTI_LINE);
}

// An input method draws what is being composed somewhere inside the text.
bool secret_is_masked(const char *text, const char *shown) {
    while (*text && *text == *shown)
        text++, shown++;
    size_t rest = strlen(text), drawn = strlen(shown);
    return drawn < rest || strcmp(shown + drawn - rest, text) != 0;
}

bool secret_is_mask(uint64_t states, const char *text) {
    uint32_t first = text_next(&text);
    // A list in a text area may begin with one bullet.
    if ((first != U'•' && first != U'●' && first != U'◦' && first != U'■') ||
        (!*text && atspi_has(states, ATSPI_STATE_MULTI_LINE)))
        return false;
    while (*text)
        if (text_next(&text) != first)
            return false;
    return true;
}

static bool names_password(const char *text) {
    for (size_t i = 0; i < COUNT_OF(PASSWORD_WORDS); i++)
        if (text_contains_nocase(text, PASSWORD_WORDS[i]))
            return true;
    for (const char *at = text; (at = strcasestr(at, "pin")); at++)
        if ((at == text || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[3]))
            return true;
    return false;
}

// Later versions of GTK 4 make the name of a row or button from the text of the fields in it.
static void unname_holders(struct element *field) {
    for (struct element *at = field->parent; at; at = at->parent)
        if (element_has_caption(at) || at->role == ROLE_ROW)
            at->name = "";
}

bool secret_review(struct walk *walk, struct element *root, struct error *error) {
    if (walk->view.app->toolkit != TOOLKIT_GTK4)
        return true;
    for (struct element *at = root; at; at = element_following(at, root)) {
        struct node *node = (struct node *)at;
        if (at->value && !*at->value &&
            secret_may_be_masked(&walk->view, node->role, node->states)) {
            const char *caption = *at->name ? at->name : caption_beside(node, error);
            if (!caption)
                return false;
            if (names_password(caption) || (at->hint && names_password(at->hint)))
                node_conceal(node);
        }
        if (at->states & STATE_PASSWORD)
            unname_holders(at);
    }
    return true;
}
