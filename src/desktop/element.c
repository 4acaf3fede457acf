#include "desktop/element.h"

#include <string.h>

bool element_same_value(const struct element *a, const struct element *b) {
    return a->value_length == b->value_length &&
           strcmp(a->value ? a->value : "", b->value ? b->value : "") == 0;
}

void element_append(struct element *parent, struct element *child) {
    child->parent = parent;
    child->next = NULL;
    if (parent->last_child)
        parent->last_child->next = child;
    else
        parent->first_child = child;
    parent->last_child = child;
}

struct element *element_following(const struct element *element, const struct element *root) {
    if (element->first_child)
        return element->first_child;
    for (; element && element != root; element = element->parent)
        if (element->next)
            return element->next;
    return NULL;
}
