// Whether a call may go ahead, or has to be put to the person first.
#pragma once

#include "act/request.h"
#include "observe/call.h"

// `deed` says what an action would do, to follow "Allow the agent to", and is NULL for looking.
// Where an answer is needed, fails with `call->question` set.
bool authorise(struct call *call, const struct request *request, const char *app,
               const char *program, const char *description, struct error *error);
// No input is sent while anybody's question is open: it could answer it.
bool authorise_input(struct error *error);
