#include "desktop/desktop.h"

const struct desktop *desktop;
