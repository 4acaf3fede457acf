// Whether a call may go ahead, or has to be put to the person first. Where an answer is needed,
// these fail with `call->question` set.
#pragma once

#include "observe/call.h"

struct proposal {
    const char *app, *program;
    // What would be done, to follow "Allow the agent to"; NULL for looking.
    const char *description;
    // The agent itself wants it confirmed, and may say why.
    bool wants_confirmation;
    const char *reason;
};

// Whether this owner may see and operate the app without a question.
bool consent_covers_app(const struct call *call, const char *app, const char *program);
// Whether the person has to approve each action of the call.
bool consent_is_per_action(const struct call *call, bool wants_confirmation);
bool consent_obtain(struct call *call, struct proposal proposal, struct error *error);
