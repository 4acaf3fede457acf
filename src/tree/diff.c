#include "tree/diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void start_line(struct buffer *out, size_t *count, const char *mark) {
    buffer_puts(out, (*count)++ ? "\n" : "");
    buffer_puts(out, mark);
}

static void append_added(struct buffer *out, const struct line *line, const struct line *anchor) {
    // The frame, or the word in its place, stays last.
    const char *last = strrchr(line->text, ' ');
    buffer_append(out, line->text, (size_t)(last - line->text));
    if (anchor)
        buffer_printf(out, " after=%d", anchor->index);
    buffer_puts(out, last);
}

size_t diff_listings(struct buffer *out, const struct listing *before,
                     const struct listing *after) {
    // Pairs lines that are in both, as far as they keep their order.
    const struct line **twins = memory_alloc(after->count * sizeof(const struct line *));
    bool *stays = memory_alloc(before->count * sizeof *stays);
    struct listing rest = *before;
    for (size_t i = 0; i < after->count; i++) {
        if (!(twins[i] = listing_by_index(&rest, after->lines[i].index)))
            continue;
        size_t next = (size_t)(twins[i] - before->lines) + 1;
        stays[next - 1] = true;
        rest = (struct listing){before->lines + next, before->count - next, NULL};
    }

    size_t count = 0;
    for (size_t i = 0; i < before->count; i++) {
        if (!stays[i]) {
            start_line(out, &count, "-");
            buffer_puts(out, before->lines[i].text);
        }
    }
    bool previous_printed = false;
    for (size_t i = 0; i < after->count; i++) {
        const struct line *line = &after->lines[i];
        bool same = twins[i] && strcmp(twins[i]->text, line->text) == 0;
        if (!same)
            start_line(out, &count, twins[i] ? "~" : "+");
        if (!twins[i])
            append_added(out, line, previous_printed || i == 0 ? NULL : line - 1);
        else if (!same)
            buffer_puts(out, line->text);
        previous_printed = !same;
    }
    free((void *)twins);
    free(stays);
    return count;
}
