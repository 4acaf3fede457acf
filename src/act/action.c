#include "act/action.h"

void action_commit(struct action *action, const char *via) {
    if (!action->sent)
        observations_spend();
    action->sent = true;
    action->effect->via = via;
}

// Spending afterwards is safe: nothing else runs until this call leaves the queue, and a crash
// ends every observation.
bool action_delivered(struct action *action, enum delivery delivery) {
    if (delivery != NOT_DELIVERED)
        action_commit(action, "accessibility");
    return delivery == DELIVERED;
}

const struct window *action_window_of(const struct action *action, const struct element *element) {
    const struct window *window = scene_member(&action->scene, element->window);
    return window ? window : &action->scene.members[0];
}

bool action_is_many_lines(const struct action *action, const struct element *element) {
    enum { ONE_LINE_DIP = 60 };
    return element->states & STATE_EDITABLE &&
           element->bounds.height * 96 > ONE_LINE_DIP * action->basis->dpi;
}
