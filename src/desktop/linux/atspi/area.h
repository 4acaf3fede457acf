// Leaving out of a walk what lies outside its area.
#pragma once

#include "desktop/linux/atspi/node.h"

// Whether it is known of this window where an element's descendants can lie.
bool area_can_limit(const struct view *view, const struct window *window, struct rect area);

// Calls `enter`, now or from a reply, if the node or a descendant may overlap the walk's area.
void area_screen(struct node *node, void (*enter)(struct node *node));
// Notes in a node that has been read what area_screen has to know about its children.
void area_note_parent(struct node *node);
