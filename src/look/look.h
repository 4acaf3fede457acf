// The tools that only look.
#pragma once

#include "messages/request.h"
#include "messages/result.h"

void look_list_windows(struct call *call, const struct request *request, struct result *result);
void look_list_apps(struct call *call, const struct request *request, struct result *result);
void look_window(struct call *call, const struct request *request, struct result *result);
void look_window_state(struct call *call, const struct request *request, struct result *result);
void look_zoom(struct call *call, const struct request *request, struct result *result);

// Reads the request's window, if this owner may see it.
bool look_open(struct call *call, const struct request *request, struct scene *scene,
               struct error *error);
// The same, and finds the observation of it that the request names. Sets `result->basis`.
bool look_up_basis(struct call *call, const struct request *request, struct result *result,
                   struct scene *scene);
// Observes it, and makes that the result.
bool look_observe(struct call *call, const char *window, struct state_options options,
                  struct result *result);
