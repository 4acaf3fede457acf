#include "control/presence_pointer.h"

#include "desktop/senders.h"

static struct {
    bool borrowed, returned;
    // Where the user left it, and where we did.
    struct point home, parked;
} loan;

struct point pointer_borrow(void) {
    struct point now = desktop->input.pointer();
    if (!loan.borrowed || !point_equal(now, loan.parked))
        loan.home = loan.parked = now;
    loan.borrowed = true;
    loan.returned = false;
    return now;
}

// An action that was refused leaves it where it was parked before.
void pointer_park(struct point meant) {
    if (point_equal(desktop->input.pointer(), meant))
        loan.parked = meant;
}

void pointer_return(void) {
    struct error ignored;
    if (loan.borrowed && !point_equal(loan.home, loan.parked) && desktop->session.check(&ignored)) {
        desktop->send->input.freeze(true);
        if (!desktop->input.button_is_down() && point_equal(desktop->input.pointer(), loan.parked))
            loan.returned = desktop->send->input.move(loan.home, &ignored);
        desktop->send->input.freeze(false);
    }
    loan.borrowed = false;
}

struct point pointer_as_left(void) {
    struct point now = desktop->input.pointer();
    return loan.returned && point_equal(now, loan.home) ? loan.parked : now;
}
