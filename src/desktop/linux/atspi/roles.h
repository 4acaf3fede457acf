// AT-SPI's roles and states in the terms of the element model.
#pragma once

#include <stdint.h>

#include "desktop/element.h"

// Sets the role, states and actions. `element->parent` is set, where there is one.
void atspi_classify(struct element *element, uint32_t role, uint64_t states);
