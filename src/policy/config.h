// Settings as the user stores them: config.json and the environment.
#pragma once

#include "policy/settings.h"

// The variable's value, or else `fallback`, as an absolute path. NULL if there is neither.
const char *config_path(struct arena *arena, const char *variable, const char *fallback);
// Checks the content of a config file. `name` is for messages. Returns a new reference, or NULL.
json_t *config_parse(const char *name, const char *bytes, size_t size, struct error *error);
// The file in `home`, if there is one, overridden by the environment. A new reference, or NULL.
json_t *config_load(const char *home, struct error *error);
