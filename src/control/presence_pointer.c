#include "control/presence_pointer.h"

#include "desktop/desktop.h"

static struct {
    bool borrowed, returned;
    // Where the user left it, and where we did.
    struct point home, parked;
    pointer_mover *move_back;
} loan;

struct point pointer_borrow(pointer_mover *move_back) {
    loan.move_back = move_back;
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
    if (loan.borrowed && !point_equal(loan.home, loan.parked))
        loan.returned = loan.move_back(loan.parked, loan.home);
    loan.borrowed = false;
}

struct point pointer_as_left(void) {
    struct point now = desktop->input.pointer();
    return loan.returned && point_equal(now, loan.home) ? loan.parked : now;
}
