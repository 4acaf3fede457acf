// A row that a search found before its list made it keeps the key that it was given then.
#pragma once

#include "desktop/win32/a11y/job.h"

void alias_add(const char *made, const char *first_key);
// The key under which the row with this key was found before it was made; else `key`.
const char *alias_first_key(struct job *job, const char *key);
