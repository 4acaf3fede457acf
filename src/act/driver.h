// Runs the steps of a call. A single action is a batch of one step.
#pragma once

#include "messages/request.h"
#include "messages/result.h"

void driver_run(struct call *call, const struct request *request, struct result *result);
