#include "control/presence_pointer.h"

#include "desktop/desktop.h"
#include "desktop/input.h"
#include "desktop/surface.h"

static struct {
    bool borrowed, returned;
    // Where the user left it, and where we did.
    struct point home, parked;
} loan;

struct point pointer_borrow(void) {
    struct point now = input_pointer();
    if (!loan.borrowed || !point_equal(now, loan.parked))
        loan.home = loan.parked = now;
    loan.borrowed = true;
    loan.returned = false;
    return now;
}

// An action that was refused leaves it where it was parked before.
void pointer_park(struct point meant) {
    if (point_equal(input_pointer(), meant))
        loan.parked = meant;
}

void pointer_return(void) {
    struct error ignored;
    if (loan.borrowed && !point_equal(loan.home, loan.parked) && desktop_check(&ignored)) {
        input_freeze(true);
        if (!surface_pointer_is_held() && point_equal(input_pointer(), loan.parked))
            loan.returned = input_move(loan.home, &ignored);
        input_freeze(false);
    }
    loan.borrowed = false;
}

struct point pointer_as_left(void) {
    struct point now = input_pointer();
    return loan.returned && point_equal(now, loan.home) ? loan.parked : now;
}
