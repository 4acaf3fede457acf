// The app tool set's way in: a window is named by its app, and an action by the latest observation.
#pragma once

#include "messages/request.h"
#include "messages/result.h"

void app_set_observe(struct call *call, const struct request *request, struct result *result);
void app_set_act(struct call *call, const struct request *request, struct result *result);
// Every attempt at an action ends the observation, even one that is refused before it begins.
void app_set_end_observation(struct call *call);
