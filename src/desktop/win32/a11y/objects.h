// The COM objects behind recently seen keys. Thread-safe and bounded: what has not been seen for
// some thousands of elements is let go, and is then found again by reading the tree.
#pragma once

#include <unknwn.h>

// Adds a reference of its own. `part` is for the provider's use.
void objects_keep(const char *key, void *object, long part);
// A new reference, or NULL. `part` may be NULL.
void *objects_find(const char *key, long *part);

// Releases any COM interface, or nothing for NULL.
void object_release(void *object);
