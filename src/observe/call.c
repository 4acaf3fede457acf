#include "observe/call.h"

struct scratch scratch_begin(struct call *call) {
    struct scratch scratch = {call->arena, call->app};
    call->arena = (struct arena){0};
    return scratch;
}

void scratch_drop(struct call *call, struct scratch scratch) {
    arena_finish(&call->arena);
    call->arena = scratch.kept;
    call->app = scratch.app;
}

void scratch_keep(struct call *call, struct scratch scratch) {
    arena_adopt(&call->arena, &scratch.kept);
}
