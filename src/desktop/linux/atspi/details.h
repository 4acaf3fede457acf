// An element's value, and something to call it by when it has no name.
#pragma once

#include "desktop/linux/atspi/node.h"

// Adds the calls that the node's role and name make worthwhile.
void details_ask(struct node *node);
// For a container that turned out to have no children, as a paragraph of a document has none.
void details_ask_text(struct node *node);
