// The tree of a window's native controls, with what MSAA adds to it.
#pragma once

#include "desktop/win32/a11y/job.h"

bool msaa_read_tree(struct job *job);
