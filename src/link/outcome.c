#include "link/outcome.h"

#include "base/clock.h"
#include "base/json.h"

void outcome_log(enum log_level level, const struct tool *tool, const struct reply *reply,
                 int64_t started) {
    const char *code = json_text(json_object_get(reply->header, "error"), "code");
    LOG_AT(level, "%s: %s%s%s in %d ms", tool->name, json_text(reply->header, "status"),
           code ? " " : "", code ? code : "", (int)(clock_now() - started));
}
