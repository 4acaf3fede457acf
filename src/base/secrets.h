// Hosts keep their API keys in variables, which nothing that deskhand starts is to inherit.
#pragma once

#include <stdbool.h>

// Whether the name in "NAME=value" is that of a key, token, secret or password.
bool secrets_include(const char *variable);
// Removes all such from this process. Call before any thread starts.
void secrets_forget(void);
