#pragma once

#include "messages/request.h"
#include "messages/result.h"

// Starts an app once, and waits, out of the queue, for its windows.
void launch_app(struct call *call, const struct request *request, struct result *result);
