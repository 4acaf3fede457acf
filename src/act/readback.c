#include "act/readback.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "desktop/desktop.h"
#include "observe/content.h"

// A value that is wrong, and has then stayed the same for STEADY_MS, is the application's answer.
enum { READ_BACK_MS = 1500, STEADY_MS = 100, RECHECK_MS = 25 };

bool readback_begin(struct step *step, const struct element *subject) {
    if (content_read_text(&step->gate.call->arena, &step->gate.scene, subject,
                          &step->readback.before, step->gate.error))
        step->readback.subject = subject;
    return step->readback.subject || step->gate.error->code == ERR_UNSUPPORTED;
}

static bool same_number(const char *a, const char *b) {
    char *a_end, *b_end;
    double first = strtod(a, &a_end), second = strtod(b, &b_end);
    return *a && *b && !*a_end && !*b_end && fabs(first - second) <= 1e-9 * fabs(first);
}

// Whether `now` is `before` with `inserted` put in somewhere.
static bool has_gained(const char *before, const char *inserted, const char *now) {
    size_t old = strlen(before), added = strlen(inserted), same = 0;
    if (strlen(now) != old + added)
        return false;
    while (same < old && before[same] == now[same])
        same++;
    // Where the text repeats its surroundings, the first difference comes after the insertion.
    for (size_t back = 0; back <= same && back <= added; back++) {
        size_t at = same - back;
        if (strncmp(now + at, inserted, added) == 0)
            return strcmp(now + at + added, before + at) == 0;
    }
    return false;
}

static bool is_expected(struct step *step, struct arena *arena, const char *inserted,
                        const char *raw) {
    const char *now = text_unify_newlines(arena, raw), *expected = step->readback.expected.text;
    enum role role = step->readback.subject->role;
    if (!expected)
        return inserted &&
               has_gained(text_unify_newlines(arena, step->readback.before.text), inserted, now);
    return strcmp(now, text_unify_newlines(arena, expected)) == 0 ||
           ((role == ROLE_SLIDER || role == ROLE_SPINNER) && same_number(now, expected));
}

enum verdict { UNCHANGED, DIFFERENT, EXPECTED, UNREADABLE };

// `*latest` becomes the value, where it is not the expected one.
static enum verdict look(struct step *step, const char *inserted, struct buffer *latest) {
    struct arena arena = {0};
    struct a11y_text now;
    const struct a11y_text *before = &step->readback.before;
    enum verdict verdict = UNREADABLE;
    if (content_read_text(&arena, &step->gate.scene, step->readback.subject, &now,
                          step->gate.error)) {
        bool same = strcmp(now.text, before->text) == 0;
        // Typing over a selection with the same text shows only in the selection going.
        bool untouched = same && inserted && before->start != before->end &&
                         now.start == before->start && now.end == before->end;
        verdict = !untouched && is_expected(step, &arena, inserted, now.text) ? EXPECTED
                  : same                                                      ? UNCHANGED
                                                                              : DIFFERENT;
        buffer_truncate(latest, 0);
        buffer_puts(latest, now.text);
    }
    arena_finish(&arena);
    return verdict;
}

bool readback_verify(struct step *step, const char *inserted) {
    struct effect *effect = step->effect;
    struct arena *arena = &step->gate.call->arena;
    if (!step->readback.subject)
        return true;
    int64_t deadline = clock_now() + READ_BACK_MS;
    struct buffer latest = {0};
    enum verdict verdict;
    bool waited = true;
    while ((verdict = look(step, inserted, &latest)) < EXPECTED && clock_left(deadline) &&
           (waited = ticket_check(&step->gate.call->ticket, step->gate.error))) {
        if (verdict == DIFFERENT)
            deadline = MIN_OF(deadline, clock_now() + STEADY_MS);
        desktop->watch.wait(MIN_OF(deadline, clock_now() + RECHECK_MS));
    }
    const char *value = text_unify_newlines(arena, buffer_text(&latest));
    buffer_finish(&latest);
    if (verdict == EXPECTED)
        effect->status = STATUS_VERIFIED;
    else if (verdict == DIFFERENT)
        effect->value = arena_strndup(arena, value, text_prefix_size(value, ELEMENT_VALUE_LIMIT));
    if (verdict == UNREADABLE)
        return step->gate.error->code != ERR_TIMEOUT;
    return waited && (verdict != UNCHANGED ||
                      FAIL(step->gate.error, ERR_NO_EFFECT, "the control's value has not changed"));
}
