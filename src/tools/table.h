// The tools of both sets.
#pragma once

#include "messages/request.h"
#include "messages/result.h"
#include "tools/argument.h"

enum tool_kind {
    TOOL_LISTS, // names windows or apps, and shows nothing of their content
    TOOL_OBSERVES,
    TOOL_ACTS, // may have an effect, so a lost reply leaves the outcome unknown
    TOOL_STOPS,
};

struct tool {
    const char *name;
    enum tool_set set;
    enum tool_kind kind;
    void (*run)(struct call *call, const struct request *request, struct result *result);
    enum verb verb;
    const char *description;
    const struct parameter *parameters;
};

// Ends with one that has no name.
extern const struct tool TOOLS[];

// What a step of a batch can be. The first parameter of each is the word that names it.
struct step_tool {
    enum verb verb;
    const struct parameter *parameters;
};

// Ends with one that has no parameters.
extern const struct step_tool STEP_TOOLS[];

const struct tool *tool_find(const char *name);
