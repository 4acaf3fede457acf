// The name of each error code, and what a model should do about it.
#pragma once

#include "tools/table.h"

const char *advice_code_name(enum error_code code);
// One sentence.
const char *advice_next(struct arena *arena, enum tool_set set, enum status status,
                        enum error_code code);
