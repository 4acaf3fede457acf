// Finding elements, and waiting for them.
#pragma once

#include "messages/request.h"
#include "messages/result.h"
#include "tree/match.h"

void search_find(struct call *call, const struct request *request, struct result *result);
void search_wait_for(struct call *call, const struct request *request, struct result *result);

// Fails if the request has neither a name nor a role.
bool search_query(struct arena *arena, const struct request *request, enum strictness strictness,
                  struct query *query, struct error *error);
// Waits, out of the queue, until the request's condition holds in the window.
bool search_wait(struct call *call, const char *window, const struct request *request,
                 struct error *error);
