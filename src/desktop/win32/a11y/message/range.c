#include "desktop/win32/a11y/message/range.h"

#include <commctrl.h>
#include <stdlib.h>

#include "desktop/win32/a11y/control.h"

static int ask(struct call *call, HWND control, UINT message) {
    return (int)control_send(call, control, message, 0, 0);
}

static bool parse_position(struct call *call, const char *value, int least, int most,
                           int *position) {
    char *end;
    double number = strtod(value, &end);
    if (end == value || *end || !(number >= least && number <= most) || number != (int)number)
        return call->unanswered
                   ? false
                   : FAIL(&call->error, ERR_INVALID_ARGUMENT,
                          "The value must be a whole number from %d to %d.", least, most);
    *position = (int)number;
    return true;
}

void slider_describe(struct call *call, HWND slider, struct element *element) {
    element->value = arena_printf(&call->arena, "%d", ask(call, slider, TBM_GETPOS));
}

enum delivery slider_set_value(struct call *call, HWND slider, const char *value) {
    int position;
    if (!parse_position(call, value, ask(call, slider, TBM_GETRANGEMIN),
                        ask(call, slider, TBM_GETRANGEMAX), &position))
        return NOT_DELIVERED;
    enum delivery moved = control_change(call, slider, TBM_SETPOS, TRUE, position);
    if (moved != DELIVERED)
        return moved;

    // Applications listen for any one of the notifications that a drag gives.
    HWND parent = GetParent(slider);
    UINT scroll = native_style(slider) & TBS_VERT ? WM_VSCROLL : WM_HSCROLL;
    control_post(call, parent, scroll, MAKEWPARAM(TB_THUMBTRACK, position), (LPARAM)slider);
    control_post(call, parent, scroll, MAKEWPARAM(TB_THUMBPOSITION, position), (LPARAM)slider);
    return control_after_change(control_post(call, parent, scroll, TB_ENDTRACK, (LPARAM)slider));
}

void progress_describe(struct call *call, HWND progress, struct element *element) {
    int64_t least = (int)control_send(call, progress, PBM_GETRANGE, TRUE, 0);
    int64_t most = ask(call, progress, PBM_GETRANGE);
    if (most > least && !(native_style(progress) & PBS_MARQUEE))
        element->value =
            arena_printf(&call->arena, "%d%%",
                         (int)((ask(call, progress, PBM_GETPOS) - least) * 100 / (most - least)));
}

void tabs_describe(struct call *call, HWND tabs, struct element *element) {
    element->value = arena_printf(&call->arena, "%d", ask(call, tabs, TCM_GETCURSEL) + 1);
    element->hint = arena_printf(&call->arena, "%d tabs", ask(call, tabs, TCM_GETITEMCOUNT));
}

enum delivery tabs_set_value(struct call *call, HWND tabs, const char *value) {
    if (native_style(tabs) & TCS_BUTTONS)
        return REFUSE(call, ERR_UNSUPPORTED, "These tabs can only be clicked.");
    int number;
    if (!parse_position(call, value, 1, ask(call, tabs, TCM_GETITEMCOUNT), &number))
        return NOT_DELIVERED;
    // Unlike TCM_SETCURSEL, this makes the control notify its parent.
    return control_change(call, tabs, TCM_SETCURFOCUS, (WPARAM)(number - 1), 0);
}
