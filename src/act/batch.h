// Several actions on one observation: the pipeline, once for each step.
#pragma once

#include "act/request.h"
#include "act/result.h"

void batch_run_steps(struct call *call, const struct request *request, struct result *result);
