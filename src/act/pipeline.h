// The one way that input is sent: resolve, authorise, check, spend, send, settle, verify, observe.
#pragma once

#include "act/action.h"
#include "observe/settle.h"

// One action on the observation that the request names.
void pipeline_act(struct call *call, const struct request *request, struct result *result);

// The stages, for a batch, which runs the middle ones once for each step.

// Finds the observation and its window. Sets `result->basis`.
bool pipeline_open(struct call *call, const struct request *request, struct result *result,
                   struct scene *scene);
bool pipeline_resolve(struct action *action);
// Asks the person where that is needed. `deed` is what would be done.
bool pipeline_authorise(struct call *call, const struct request *request,
                        const struct result *result, const struct scene *scene,
                        const char *description, struct error *error);
// From the checks to the verification; sets the effect's status. Needs a watch to have begun.
bool pipeline_perform(struct action *action, enum settle_depth depth, unsigned *changes);
// Takes the fresh state after input, and says how it differs from `before`.
void pipeline_close(struct call *call, const struct request *request, struct result *result,
                    const struct scene *before, struct expectation expectation, unsigned changes);
