#include "policy/keys.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { NAME_SIZE = 32, WINDOWS_KEY = K_F24 + 1 };

// In lower case without underscores, hyphens or spaces; each name lies between spaces.
static const struct {
    uint32_t key;
    const char *names;
} NAMES[] = {
    {K_RETURN, " return enter "},
    {K_TAB, " tab "},
    {K_ESCAPE, " escape esc "},
    {K_BACKSPACE, " backspace "},
    {K_DELETE, " delete del kpdelete "},
    {K_INSERT, " insert ins kpinsert "},
    {K_HOME, " home kphome "},
    {K_END, " end kpend "},
    {K_PAGE_UP, " pageup pgup prior kppageup kpprior "},
    {K_PAGE_DOWN, " pagedown pgdn pgdown next kppagedown kpnext "},
    {K_LEFT, " left arrowleft leftarrow kpleft "},
    {K_UP, " up arrowup uparrow kpup "},
    {K_RIGHT, " right arrowright rightarrow kpright "},
    {K_DOWN, " down arrowdown downarrow kpdown "},
    {K_MENU, " menu apps contextmenu "},
    {K_PAUSE, " pause break "},
    {K_PRINT, " print printscreen prtsc "},
    {K_CAPS_LOCK, " capslock "},
    {K_NUM_LOCK, " numlock "},
    {K_SCROLL_LOCK, " scrolllock "},
    {K_SHIFT, " shift shiftl shiftr "},
    {K_CTRL, " ctrl control controll controlr ctrll ctrlr "},
    {K_ALT, " alt altl altr option "},
    {WINDOWS_KEY, " super superl superr cmd command win windows lwin rwin meta metal metar hyper "},
    {K_PAD_ENTER, " kpenter numpadenter "},
    {K_PAD_ADD, " kpadd numpadadd "},
    {K_PAD_SUBTRACT, " kpsubtract numpadsubtract "},
    {K_PAD_MULTIPLY, " kpmultiply numpadmultiply "},
    {K_PAD_DIVIDE, " kpdivide numpaddivide "},
    {K_PAD_DECIMAL, " kpdecimal numpaddecimal "},
    {' ', " space spacebar "},
    {'!', " exclam "},
    {'"', " quotedbl "},
    {'#', " numbersign "},
    {'$', " dollar "},
    {'%', " percent "},
    {'&', " ampersand "},
    {'\'', " apostrophe quote "},
    {'(', " parenleft "},
    {')', " parenright "},
    {'*', " asterisk "},
    {'+', " plus "},
    {',', " comma "},
    {'-', " minus "},
    {'.', " period "},
    {'/', " slash "},
    {':', " colon "},
    {';', " semicolon "},
    {'<', " less "},
    {'=', " equal equals "},
    {'>', " greater "},
    {'?', " question "},
    {'@', " at "},
    {'[', " bracketleft "},
    {'\\', " backslash "},
    {']', " bracketright "},
    {'^', " asciicircum "},
    {'_', " underscore "},
    {'`', " grave backquote "},
    {'{', " braceleft "},
    {'|', " bar "},
    {'}', " braceright "},
    {'~', " asciitilde "},
};

static uint32_t numbered_key(const char *name, const char *prefix, int first, int last,
                             uint32_t key) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || name[length] < '0' || name[length] > '9')
        return 0;
    char *end;
    long number = strtol(name + length, &end, 10);
    return *end == ' ' && number >= first && number <= last ? key + (uint32_t)(number - first) : 0;
}

// 0 if it names none.
static uint32_t find_key(const char *start, const char *end) {
    while (end - start > 1 && *start == ' ')
        start++;
    while (end - start > 1 && end[-1] == ' ')
        end--;
    const char *after = start;
    uint32_t character = text_next(&after);
    if (after == end)
        return character >= ' ' && (character < 0x7F || character > 0x9F) ? character : 0;

    char name[NAME_SIZE] = " ";
    size_t length = 1;
    for (; start < end && length < NAME_SIZE - 2; start++)
        if (!strchr("_- ", *start))
            name[length++] = (char)(*start >= 'A' && *start <= 'Z' ? *start - 'A' + 'a' : *start);
    name[length] = ' ';
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strstr(NAMES[i].names, name))
            return NAMES[i].key;
    return numbered_key(name, " f", 1, 24, K_F1) | numbered_key(name, " kp", 0, 9, K_PAD_0) |
           numbered_key(name, " numpad", 0, 9, K_PAD_0);
}

static unsigned modifier_of(uint32_t key) {
    return key == K_SHIFT  ? MODIFIER_SHIFT
           : key == K_CTRL ? MODIFIER_CTRL
           : key == K_ALT  ? MODIFIER_ALT
                           : 0;
}

static bool refuse_windows_key(struct error *error) {
    return FAIL(error, ERR_KEY_DENIED,
                "the Windows (Super, Command) key is never pressed; shortcuts use ctrl");
}

bool keys_parse_modifier(const char *name, unsigned *modifiers, struct error *error) {
    uint32_t key = *name ? find_key(name, name + strlen(name)) : 0;
    *modifiers |= modifier_of(key);
    if (key == WINDOWS_KEY)
        return refuse_windows_key(error);
    return modifier_of(key) ||
           FAIL(error, ERR_INVALID_ARGUMENT, "modifiers may hold only ctrl, shift and alt");
}

bool keys_parse(const char *text, bool super_is_ctrl, struct chord *chord, struct error *error) {
    *chord = (struct chord){0};
    for (const char *start = text;;) {
        // A plus sign that starts a part is the key itself.
        const char *first = start + strspn(start, " ");
        const char *plus = *first ? strchr(first + 1, '+') : NULL;
        const char *end = plus ? plus : start + strlen(start);
        uint32_t key = end > start ? find_key(start, end) : 0;
        if (key == WINDOWS_KEY && !(super_is_ctrl && plus))
            return refuse_windows_key(error);
        unsigned modifier = key == WINDOWS_KEY ? MODIFIER_CTRL : modifier_of(key);
        if (!key || (plus && !modifier))
            return FAIL(error, ERR_INVALID_ARGUMENT,
                        "key must be one key or chord, such as a, Return, F5, Page_Up or "
                        "ctrl+shift+t; text is typed with type_text");
        if (!plus) {
            // People write Ctrl+S for ctrl+s. Alone, a capital is a capital.
            bool shortcut = chord->modifiers && key >= 'A' && key <= 'Z';
            chord->key = shortcut ? key - 'A' + 'a' : key;
            return true;
        }
        chord->modifiers |= modifier;
        start = plus + 1;
    }
}

bool keys_allow(struct chord chord, struct error *error) {
    bool ctrl = chord.modifiers & MODIFIER_CTRL, alt = chord.modifiers & MODIFIER_ALT;
    uint32_t key = chord.key;
    bool switches = (alt && key == K_TAB) || ((alt || ctrl) && key == K_ESCAPE);
    // These end the session, change the console or workspace, lock the screen or open a terminal.
    bool system = ctrl && alt &&
                  (key == K_DELETE || key == K_PAD_DECIMAL || key == K_BACKSPACE || key == K_END ||
                   key >= K_F1 || (key >= K_LEFT && key <= K_DOWN) || key == 't' || key == 'l');
    // These open the desktop's own menu or run dialog, or photograph the whole screen.
    bool shell =
        key == K_PRINT || (chord.modifiers == MODIFIER_ALT && (key == K_F1 || key == K_F1 + 1));
    return !(switches || system || shell) ||
           FAIL(error, ERR_KEY_DENIED, "that key leaves the application, so it is never pressed");
}

bool keys_paste(struct chord chord) {
    return (chord.key == 'v' && chord.modifiers & MODIFIER_CTRL) ||
           (chord.key == K_INSERT && chord.modifiers & MODIFIER_SHIFT);
}

bool keys_close_window(struct chord chord) {
    return chord.modifiers == MODIFIER_ALT && chord.key == K_F1 + 3;
}

bool keys_leave_text_alone(struct chord chord) {
    return chord.key == K_TAB || chord.key == K_ESCAPE || keys_close_window(chord);
}
