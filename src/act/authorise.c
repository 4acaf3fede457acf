#include "act/authorise.h"

#include "base/hash.h"
#include "observe/owner.h"
#include "policy/approval.h"
#include "policy/deny.h"
#include "tree/render.h"

static bool is_approved(const struct owner *owner, uint64_t app) {
    for (size_t i = 0; i < owner->approved_count && i < APPROVED_APP_LIMIT; i++)
        if (owner->approved_apps[i] == app)
            return true;
    return false;
}

bool authorise(struct call *call, const struct request *request, const char *app,
               const char *program, const char *description, struct error *error) {
    const struct settings *settings = &call->settings;
    struct arena *arena = &call->arena;
    struct owner *owner = call->owner;
    uint64_t identity = hash_text(hash_text(0, app), program);
    bool ask_app = settings->access_mode == ACCESS_SELECTED &&
                   !app_is_allowed(settings, app, program) && !is_approved(owner, identity);
    bool ask_action =
        description && (request->requires_confirmation.value || settings->ask_before_actions);
    if (!ask_app && !ask_action)
        return true;

    const char *question = "";
    if (ask_app)
        question = arena_printf(arena, "Allow the agent to see and operate %s from now on?%s",
                                quoted(arena, app, 80), ask_action ? "\n" : "");
    if (ask_action)
        question = arena_printf(arena, "%sAllow the agent to %s?", question, description);
    if (ask_action && request->reason)
        question = arena_printf(arena, "%s\nThe agent's reason: %s", question,
                                quoted(arena, request->reason, 500));
    if (call->approved != hash_text(0, question)) {
        call->question = question;
        return FAIL(error, ERR_APPROVAL_REQUIRED, "%s needs the user's approval",
                    ask_action ? "this action"
                               : arena_printf(arena, "%s is not in allowedApps, so it",
                                              quoted(arena, app, 80)));
    }
    if (ask_app)
        owner->approved_apps[owner->approved_count++ % APPROVED_APP_LIMIT] = identity;
    return true;
}

bool authorise_input(struct error *error) {
    return !approval_is_pending() ||
           FAIL(error, ERR_INPUT_BUSY, "no input is sent while the user has a question to answer");
}
