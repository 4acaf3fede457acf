// The full text of an element or a window, a page at a time.
#pragma once

#include "act/request.h"
#include "act/result.h"

void transcript_read(struct call *call, const struct request *request, struct result *result);
