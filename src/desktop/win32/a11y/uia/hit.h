// What UIA says a press at a point would reach.
#pragma once

#include "desktop/win32/a11y/job.h"

bool uia_hit_test(struct job *job);
