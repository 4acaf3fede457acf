#include "observe/consent.h"

#include "base/hash.h"
#include "observe/owner.h"
#include "policy/deny.h"
#include "tree/render.h"

static uint64_t identity_of(const char *app, const char *program) {
    return hash_text(hash_text(0, app), program);
}

bool consent_covers_app(const struct call *call, const char *app, const char *program) {
    if (call->settings.access_mode != ACCESS_SELECTED ||
        app_is_allowed(&call->settings, app, program))
        return true;
    const struct owner *owner = call->owner;
    for (size_t i = 0; i < owner->approved_count && i < APPROVED_APP_LIMIT; i++)
        if (owner->approved_apps[i] == identity_of(app, program))
            return true;
    return false;
}

bool consent_is_per_action(const struct call *call, bool wants_confirmation) {
    return wants_confirmation || call->settings.ask_before_actions;
}

bool consent_obtain(struct call *call, struct proposal proposal, struct error *error) {
    struct arena *arena = &call->arena;
    struct owner *owner = call->owner;
    const char *app = quoted(arena, proposal.app, 80), *question = "";
    bool ask_app = !consent_covers_app(call, proposal.app, proposal.program),
         ask_action =
             proposal.description && consent_is_per_action(call, proposal.wants_confirmation);
    if (ask_app)
        question = arena_printf(arena, "Allow the agent to see and operate %s from now on?%s", app,
                                ask_action ? "\n" : "");
    if (ask_action)
        question = arena_printf(arena, "%sAllow the agent to %s?", question, proposal.description);
    if (ask_action && proposal.reason)
        question = arena_printf(arena, "%s\nThe agent's reason: %s", question,
                                quoted(arena, proposal.reason, 500));
    if (*question && call->approved != hash_text(0, question)) {
        call->question = question;
        return FAIL(error, ERR_APPROVAL_REQUIRED, "%s needs the user's approval",
                    ask_action ? "this action"
                               : arena_printf(arena, "%s is not in allowedApps, so it", app));
    }
    if (ask_app)
        owner->approved_apps[owner->approved_count++ % APPROVED_APP_LIMIT] =
            identity_of(proposal.app, proposal.program);
    call->has_consent = true;
    return true;
}
