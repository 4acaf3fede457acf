// Comparing names as people read them.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

// Without letter case, a closing ellipsis or colon, or runs of white space. With `is_caption`, also
// without a mnemonic, as in "_Save", "&Save" and "保存(S)".
const char *name_plain(struct arena *arena, const char *name, bool is_caption);
// Whether `words` is in `name`, and cuts no word of it in two. Both are plain.
bool name_has_words(const char *name, const char *words);
