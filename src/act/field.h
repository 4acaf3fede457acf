// What typing, setting a value and selecting text all need of a field.
#pragma once

#include "act/step.h"

// With its line endings unified.
const char *field_plain(struct step *step, const char *text);
// As it is put to the person who approves.
const char *field_shown(struct step *step, const char *text);
bool field_is_writable(struct step *step, const struct element *element);
// Brings the window forward unless the step is in the background, and finds its element live.
bool field_find(struct step *step);
enum delivery field_ask_focus(struct step *step);
// Waits until the step's element has the focus, and has the gate hold keys to it. With
// `may_not_show`, it is enough that no other element has it.
bool field_await_focus(struct step *step, bool may_not_show);
// Both.
bool field_focus(struct step *step);
void field_note_no_focus(struct step *step);
// Notes that text is going into this element, which may be NULL.
void field_note_filling(struct step *step, const struct element *element);
