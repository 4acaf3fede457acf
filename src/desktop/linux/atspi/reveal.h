#pragma once

#include "desktop/linux/atspi/target.h"

// Scrolls an element into view by the scroll bar around it, for toolkits that cannot be asked to.
enum delivery reveal_by_scroll_bar(struct arena *arena, const struct target *target,
                                   struct error *error);
