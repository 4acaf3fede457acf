#include "control/presence_pointer.h"

#include "desktop/desktop.h"
#include "desktop/input.h"
#include "desktop/surface.h"

static struct {
    bool borrowed;
    // Where the user left it, and where we did.
    struct point home, parked;
} loan;

static bool same_point(struct point a, struct point b) {
    return a.x == b.x && a.y == b.y;
}

struct point pointer_borrow(void) {
    struct point now = input_pointer();
    if (!loan.borrowed || !same_point(now, loan.parked))
        loan.home = loan.parked = now;
    loan.borrowed = true;
    return now;
}

// An action that was refused leaves it where it was parked before.
void pointer_park(struct point meant) {
    if (same_point(input_pointer(), meant))
        loan.parked = meant;
}

void pointer_return(void) {
    struct error ignored;
    if (loan.borrowed && !same_point(loan.home, loan.parked) && desktop_check(&ignored)) {
        input_freeze(true);
        if (!surface_pointer_is_held() && same_point(input_pointer(), loan.parked))
            input_move(loan.home, &ignored);
        input_freeze(false);
    }
    loan.borrowed = false;
}
