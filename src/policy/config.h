// Settings as the user stores them: config.json and the environment.
#pragma once

#include "policy/settings.h"

// CU_HOME, or its default, as an absolute path.
const char *config_home(struct arena *arena);
// Checks the content of a config file. `name` is for messages. Returns a new reference, or NULL.
json_t *config_parse(const char *name, const char *bytes, size_t size, struct error *error);
// The file in `home`, if there is one, overridden by the environment. A new reference, or NULL.
json_t *config_load(const char *home, struct error *error);
