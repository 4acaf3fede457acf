// The full text of an element or a window, a page at a time.
#pragma once

#include "messages/request.h"
#include "messages/result.h"

void read_text(struct call *call, const struct request *request, struct result *result);
