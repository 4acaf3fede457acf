// Which of the native controls that overlap at a point takes a press there.
#pragma once

#include "desktop/win32/a11y/job.h"

// A provider's hit_test. It answers only where controls overlap: MSAA's own hit test mostly gives
// the first child that holds the point, whatever lies over it.
bool stacking_hit_test(struct job *job);
