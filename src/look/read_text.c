#include "look/read_text.h"

#include <stdlib.h>
#include <string.h>

#include "look/look.h"
#include "base/memory.h"
#include "base/text.h"
#include "observe/content.h"
#include "observe/indices.h"
#include "tree/render.h"

enum {
    PAGE = 8000,
    CELL_LIMIT = 20000,
    LISTED_ROWS = 2000,
    // A table this large is a spreadsheet's empty grid, of which only a corner is read unasked.
    SHEET_CELLS = 1 << 24,
    SHEET_COLUMNS = 26,
    SHEET_ROWS = 200,
};

struct excerpt {
    struct call *call;
    const struct request *request;
    struct result *result;
    struct scene scene;
    struct buffer text;
};

// Reads a corner such as "B12", and moves past it.
static bool read_corner(const char **text, struct point *corner) {
    const char *at = *text;
    long column = 0;
    for (; (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z' && at - *text < 3; at++)
        column = column * 26 + (*at | 0x20) - 'a' + 1;
    char *end;
    long row = strtol(at, &end, 10);
    *corner = (struct point){(int)column - 1, (int)row - 1};
    *text = end;
    return column > 0 && *at >= '0' && *at <= '9' && row > 0 && row <= SHEET_CELLS;
}

static bool read_range(const char *text, struct rect *range, struct error *error) {
    struct point a, b;
    bool valid = read_corner(&text, &a);
    b = a;
    if (valid && *text == ':') {
        text++;
        valid = read_corner(&text, &b);
    }
    if (!valid || *text)
        return FAIL(error, ERR_INVALID_ARGUMENT, "range must be like A1:D20");
    *range = rect_union((struct rect){a.x, a.y, 1, 1}, (struct rect){b.x, b.y, 1, 1});
    return (int64_t)range->width * range->height <= CELL_LIMIT ||
           FAIL(error, ERR_INVALID_ARGUMENT, "range must have at most %d cells", CELL_LIMIT);
}

// So that a cell's own tabs and line breaks cannot pass for the table's.
static void append_cell(struct buffer *out, const char *text) {
    if (text && (strpbrk(text, "\t\r\n") || *text == '"'))
        render_quoted(out, text, SIZE_MAX);
    else if (text)
        buffer_puts(out, text);
}

static void append_cells(struct buffer *out, const struct a11y_cells *cells, bool trim) {
    int width = cells->range.width, rows = trim ? 0 : cells->range.height,
        columns = trim ? 0 : width;
    for (int i = 0; i < width * cells->range.height; i++) {
        if (cells->texts[i]) {
            rows = MAX_OF(rows, i / width + 1);
            columns = MAX_OF(columns, i % width + 1);
        }
    }
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            buffer_puts(out, column ? "\t" : row ? "\n" : "");
            append_cell(out, cells->texts[row * width + column]);
        }
    }
}

static bool write_table(struct excerpt *excerpt, const struct line *line) {
    struct arena *arena = &excerpt->call->arena;
    struct error *error = &excerpt->result->error;
    const char *asked = excerpt->request->range;
    struct a11y_cells cells;
    struct rect range = {0};
    if (asked ? !read_range(text_trim(arena, asked), &range, error)
              : !content_read_cells(arena, &excerpt->scene, &line->element, range, &cells, error))
        return false;
    bool sheet = !asked && (int64_t)cells.rows * cells.columns >= SHEET_CELLS;
    if (!asked)
        range = sheet ? (struct rect){0, 0, SHEET_COLUMNS, SHEET_ROWS}
                      : (struct rect){0, 0, cells.columns, CELL_LIMIT / MAX_OF(cells.columns, 1)};
    if (!content_read_cells(arena, &excerpt->scene, &line->element, range, &cells, error))
        return false;
    if (asked && rect_is_empty(cells.range))
        return FAIL(error, ERR_INVALID_ARGUMENT,
                    "range is outside the table, which has %d rows and %d columns", cells.rows,
                    cells.columns);
    if (!asked && cells.range.height < cells.rows)
        excerpt->result->effect.note = arena_printf(
            arena, "only the first %d rows and %d columns were read; give a range for others",
            cells.range.height, cells.range.width);
    append_cells(&excerpt->text, &cells, sheet);
    return true;
}

static bool is_tabular(const struct line *line) {
    enum role role = line->element.role;
    return role == ROLE_TABLE || role == ROLE_LIST || role == ROLE_TREE;
}

static bool write_value(struct excerpt *excerpt, const struct line *line) {
    struct arena *arena = &excerpt->call->arena;
    struct a11y_text whole = {line->element.value};
    if (line->element.value_length &&
        !content_read_text(arena, &excerpt->scene, &line->element, &whole, &excerpt->result->error))
        return false;
    buffer_puts(&excerpt->text, text_unify_newlines(arena, whole.text));
    return true;
}

// Tabs between the cells of a row, and else a line for each element.
static const char *separator(const struct line *previous, const struct line *line) {
    enum role role = line->element.role;
    bool cells = (role == ROLE_CELL || role == ROLE_HEADER) &&
                 (previous->element.role == ROLE_CELL || previous->element.role == ROLE_HEADER);
    return cells && line->element.bounds.y == previous->element.bounds.y &&
                   line->element.bounds.x > previous->element.bounds.x
               ? "\t"
               : "\n";
}

static bool write_descendants(struct excerpt *excerpt, const struct listing *listing,
                              const struct line *top) {
    const struct line *previous = NULL, *end = listing_after_subtree(listing, top);
    for (const struct line *line = top; line < end; line++) {
        const struct element *element = &line->element;
        bool valued = element->value && *element->value,
             furniture = element->role == ROLE_SCROLLBAR || element->role == ROLE_ROW ||
                         (element->role == ROLE_MENUITEM && rect_is_empty(line->visible));
        if (furniture || (!valued && !*line->label) || (line == top && is_tabular(top)))
            continue;
        buffer_puts(&excerpt->text, previous ? separator(previous, line) : "");
        buffer_printf(&excerpt->text, "%s%s", line->label, valued && *line->label ? ": " : "");
        if (valued && !write_value(excerpt, line))
            return false;
        previous = line;
    }
    return true;
}

// The element asked for, or the first table for a range, or the window.
static const struct line *find_subject(struct excerpt *excerpt, struct listing *listing) {
    const struct request *request = excerpt->request;
    if (request->element_index.given) {
        const char *key = indices_key(&excerpt->scene, request->element_index.value);
        return key ? listing_by_key(listing, key) : NULL;
    }
    for (size_t i = 0; request->range && i < listing->count; i++)
        if (listing->lines[i].element.role == ROLE_TABLE)
            return &listing->lines[i];
    for (size_t i = 0; request->range && i < listing->count; i++)
        if (is_tabular(&listing->lines[i]))
            return &listing->lines[i];
    return request->range ? NULL : &listing->lines[0];
}

// Sets `*done` unless it takes the elements that are out of sight as well.
static bool write_directly(struct excerpt *excerpt, const struct line *line, bool *done) {
    struct error *error = &excerpt->result->error;
    *done = true;
    if (!disclosure_allows_element(&line->element, error))
        return false;
    if (is_tabular(line) || excerpt->request->range) {
        if (write_table(excerpt, line))
            return true;
        if (error->code != ERR_UNSUPPORTED || excerpt->request->range)
            return false;
    } else if (line->element.value) {
        return write_value(excerpt, line);
    }
    *done = false;
    return true;
}

static bool write_all(struct excerpt *excerpt) {
    struct error *error = &excerpt->result->error;
    struct scene_tree tree;
    bool done = false;
    if (!scene_tree_read(excerpt->call, &excerpt->scene, &tree, error))
        return false;
    if (tree.failure.code && tree.listing.count == 1)
        return FAIL(error, tree.failure.code, "%s", tree.failure.message);
    const struct line *line = find_subject(excerpt, &tree.listing);
    if (line && !write_directly(excerpt, line, &done))
        return false;
    if (done)
        return true;
    if (!scene_tree_search(excerpt->call, &excerpt->scene, NULL, LISTED_ROWS, &tree, error))
        return false;
    bool tried = line;
    if (!(line = find_subject(excerpt, &tree.listing)))
        return FAIL(error, ERR_ELEMENT_UNKNOWN, "the window has no %s",
                    excerpt->request->element_index.given
                        ? "such element"
                        : "table in its tree; zoom in on one that it draws itself");
    if (!tried && !write_directly(excerpt, line, &done))
        return false;
    if (tree.listing.truncated && !done)
        excerpt->result->effect.note =
            "the window is too large to be read whole; read one element at a time";
    return done || write_descendants(excerpt, &tree.listing, line);
}

void read_text(struct call *call, const struct request *request, struct result *result) {
    struct excerpt excerpt = {call, request, result};
    if (look_open(call, request, &excerpt.scene, &result->error) && write_all(&excerpt) &&
        ticket_check(&call->ticket, &result->error)) {
        const char *whole = buffer_text(&excerpt.text);
        result->text_total = text_count(whole);
        result->text_offset = MIN_OF((size_t)request->offset.value, result->text_total);
        const char *start = whole + text_prefix_size(whole, result->text_offset);
        result->text = text_repair(
            &call->arena,
            arena_strndup(&call->arena, start,
                          text_prefix_size(start, (size_t)option_or(request->limit, PAGE))));
        result->effect.status = STATUS_OBSERVED;
    }
    buffer_finish(&excerpt.text);
}
