// A call's last line in the log, from whichever end of the link made its reply.
#pragma once

#include "base/log.h"
#include "tools/reply.h"

void outcome_log(enum log_level level, const struct tool *tool, const struct reply *reply,
                 int64_t started);
