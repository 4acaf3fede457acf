// Finding the element that keys would reach, without ever missing a password field.
#pragma once

#include "desktop/win32/a11y/job.h"

// Sets `job->element`, or leaves it NULL.
bool focus_read(struct job *job);
