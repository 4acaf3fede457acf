// The app tool set's way in: a window is named by its app, and an action by the latest snapshot.
#pragma once

#include "act/request.h"
#include "act/result.h"

void snapshot_take(struct call *call, const struct request *request, struct result *result);
void snapshot_act(struct call *call, const struct request *request, struct result *result);
// Every attempt at an action ends the snapshot, even one that is refused before it begins.
void snapshot_end(struct call *call);
