// Two conveniences over jansson.
#pragma once

#include <jansson.h>

#include "base/buffer.h"

// Appends it as one compact line, without the line feed.
void json_append(struct buffer *out, const json_t *value);
// The string under `key`, or NULL if `object` has none or is NULL.
const char *json_text(const json_t *object, const char *key);
