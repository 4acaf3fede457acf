#pragma once

#include "base/stream.h"

// Serves one client until it goes, ending its calls if it goes early, and destroys the stream.
// Calls `on_other_version` before it turns away a client of another version.
void connection_serve(struct stream *stream, void (*on_other_version)(void));
