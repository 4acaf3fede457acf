#include "desktop/win32/a11y/uia/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "desktop/win32/a11y/bstr.h"
#include "desktop/win32/a11y/objects.h"

enum { WHOLE = -1, SEEK_STEP_LIMIT = 48 };

// UIA_IsReadOnlyAttributeId, which MinGW's headers lack.
enum { IS_READ_ONLY_ATTRIBUTE = 40015 };

#define START TextPatternRangeEndpoint_Start
#define END TextPatternRangeEndpoint_End

struct document {
    IUIAutomationTextPattern *pattern;
    IUIAutomationTextRange *range;
};

static HRESULT document_open(IUIAutomationElement *source, struct document *document) {
    *document = (struct document){0};
    if (!uia_flag(source, UIA_IsTextPatternAvailablePropertyId, false))
        return E_NOINTERFACE;
    HRESULT result = UIA_PATTERN(source, Text, &document->pattern);
    if (SUCCEEDED(result))
        result = IUIAutomationTextPattern_get_DocumentRange(document->pattern, &document->range);
    return SUCCEEDED(result) && !document->range ? E_NOINTERFACE : result;
}

static void document_close(struct document *document) {
    object_release(document->range);
    object_release(document->pattern);
}

// NULL on failure.
static const char *range_text(struct job *job, IUIAutomationTextRange *range, int limit) {
    BSTR text = NULL;
    if (!range || FAILED(IUIAutomationTextRange_GetText(range, limit, &text)))
        return NULL;
    return bstr_take(&job->arena, text);
}

// NULL unless there is exactly one; a caret counts.
static IUIAutomationTextRange *selection_of(const struct document *document) {
    IUIAutomationTextRangeArray *ranges = NULL;
    IUIAutomationTextRange *range = NULL;
    int count = 0;
    if (SUCCEEDED(IUIAutomationTextPattern_GetSelection(document->pattern, &ranges)) && ranges &&
        SUCCEEDED(IUIAutomationTextRangeArray_get_Length(ranges, &count)) && count == 1)
        IUIAutomationTextRangeArray_GetElement(ranges, 0, &range);
    object_release(ranges);
    return range;
}

// From the start of the document to one end of `other`. NULL on failure.
static IUIAutomationTextRange *range_up_to(const struct document *document,
                                           IUIAutomationTextRange *other,
                                           enum TextPatternRangeEndpoint end) {
    IUIAutomationTextRange *range = NULL;
    if (!other || FAILED(IUIAutomationTextRange_Clone(document->range, &range)) || !range)
        return NULL;
    if (SUCCEEDED(IUIAutomationTextRange_MoveEndpointByRange(range, END, other, end)))
        return range;
    object_release(range);
    return NULL;
}

void uia_text_describe(struct job *job, IUIAutomationElement *source, struct element *element,
                       bool *read_only) {
    struct document document;
    BSTR text = NULL;
    VARIANT attribute = {.vt = VT_EMPTY};
    if (SUCCEEDED(document_open(source, &document)) &&
        SUCCEEDED(IUIAutomationTextRange_GetText(document.range, ELEMENT_VALUE_LIMIT + 1, &text))) {
        // Measuring a longer text would mean fetching it, so its length is known only as "more".
        job_set_value(job, element, text, SysStringLen(text));
        // A document with some protected parts answers "mixed", and takes text elsewhere.
        if (SUCCEEDED(IUIAutomationTextRange_GetAttributeValue(document.range,
                                                               IS_READ_ONLY_ATTRIBUTE, &attribute)))
            *read_only = attribute.vt == VT_BOOL && attribute.boolVal != VARIANT_FALSE;
    }
    VariantClear(&attribute);
    SysFreeString(text);
    document_close(&document);
}

const char *uia_text_of_choice(struct job *job, IUIAutomationElement *source) {
    IUIAutomationSelectionPattern *pattern;
    IUIAutomationElementArray *chosen = NULL;
    IUIAutomationElement *item = NULL;
    BSTR name = NULL;
    int count = 0;
    bool read = SUCCEEDED(UIA_PATTERN(source, Selection, &pattern)) &&
                SUCCEEDED(IUIAutomationSelectionPattern_GetCurrentSelection(pattern, &chosen)) &&
                chosen && SUCCEEDED(IUIAutomationElementArray_get_Length(chosen, &count)) &&
                count > 0 && SUCCEEDED(IUIAutomationElementArray_GetElement(chosen, 0, &item)) &&
                item && SUCCEEDED(IUIAutomationElement_get_CurrentName(item, &name));
    object_release(item);
    object_release(chosen);
    object_release(pattern);
    return read ? bstr_take(&job->arena, name) : NULL;
}

// The pattern has no offsets, so they are the lengths of the text before the selection and in it.
static void locate_selection(struct job *job, const struct document *document,
                             struct a11y_text *text) {
    IUIAutomationTextRange *selection = selection_of(document);
    IUIAutomationTextRange *head = range_up_to(document, selection, START);
    const char *before = range_text(job, head, WHOLE);
    const char *selected = range_text(job, selection, WHOLE);
    if (before && selected && strncmp(text->text, before, strlen(before)) == 0 &&
        strncmp(text->text + strlen(before), selected, strlen(selected)) == 0) {
        text->has_selection = true;
        text->start = strlen(before);
        text->end = text->start + strlen(selected);
    }
    object_release(head);
    object_release(selection);
}

HRESULT uia_text_of_value(struct job *job, IUIAutomationElement *source, const char **text) {
    IUIAutomationValuePattern *pattern;
    BSTR value = NULL;
    HRESULT result = UIA_PATTERN(source, Value, &pattern);
    if (SUCCEEDED(result) &&
        SUCCEEDED(result = IUIAutomationValuePattern_get_CurrentValue(pattern, &value)))
        *text = bstr_take(&job->arena, value);
    object_release(pattern);
    return result;
}

bool uia_text_read(struct job *job, IUIAutomationElement *source, struct a11y_text *text) {
    struct document document;
    *text = (struct a11y_text){0};
    HRESULT result = document_open(source, &document);
    // A range is set as a number, and its Value may be a percentage or have a unit.
    if (result == E_NOINTERFACE && isnan(uia_real(source, UIA_RangeValueValuePropertyId, NAN)))
        result = uia_text_of_value(job, source, &text->text);
    else if (SUCCEEDED(result) && (text->text = range_text(job, document.range, WHOLE)))
        locate_selection(job, &document, text);
    else if (SUCCEEDED(result))
        result = E_FAIL;
    document_close(&document);
    return SUCCEEDED(result) || job_failed(job, result);
}

const char *uia_text_read_selection(struct job *job, IUIAutomationElement *source) {
    struct document document;
    IUIAutomationTextRange *selection =
        SUCCEEDED(document_open(source, &document)) ? selection_of(&document) : NULL;
    const char *text = range_text(job, selection, 2 * ELEMENT_VALUE_LIMIT);
    object_release(selection);
    document_close(&document);
    return text;
}

// The range from the start of the document to a byte offset of its text, or NULL. A provider's
// "character" may be a UTF-16 unit, a code point or a whole cluster, so each move is measured.
static IUIAutomationTextRange *seek(struct job *job, const struct document *document,
                                    const char *text, size_t offset) {
    IUIAutomationTextRange *range = range_up_to(document, document->range, START);
    int wanted = (int)text_offset_to_utf16(text, offset);
    int at = 0, length = 0, too_few = 0, too_many = INT_MAX;
    for (int step = 0; range && length != wanted; step++) {
        if (length < wanted)
            too_few = at;
        else
            too_many = at;
        int next = at + wanted - length, moved = 0;
        if (next <= too_few || next >= too_many)
            next = too_few + (too_many - too_few) / 2;

        BSTR head = NULL;
        if (step == SEEK_STEP_LIMIT || next == too_few || !job_has_time(job) ||
            FAILED(IUIAutomationTextRange_MoveEndpointByUnit(range, END, TextUnit_Character,
                                                             next - at, &moved)) ||
            moved == 0 || FAILED(IUIAutomationTextRange_GetText(range, WHOLE, &head))) {
            object_release(range);
            return NULL;
        }
        // Providers differ on whether a move backwards counts as negative.
        at += next < at ? -abs(moved) : abs(moved);
        length = (int)SysStringLen(head);
        SysFreeString(head);
    }
    return range;
}

static enum delivery select_between(struct job *job, const struct document *document,
                                    const struct a11y_text *wanted) {
    const char *now = range_text(job, document->range, WHOLE);
    if (!now || strcmp(now, wanted->text) != 0)
        return REFUSE(job, ERR_ELEMENT_CHANGED, "The text has changed.");

    IUIAutomationTextRange *head = seek(job, document, now, wanted->start);
    IUIAutomationTextRange *range = seek(job, document, now, wanted->end);
    const char *covered = NULL;
    if (head && range &&
        SUCCEEDED(IUIAutomationTextRange_MoveEndpointByRange(range, START, head, END)))
        covered = range_text(job, range, WHOLE);

    size_t size = wanted->end - wanted->start;
    enum delivery delivery = NOT_DELIVERED;
    if (!covered || strlen(covered) != size || memcmp(covered, now + wanted->start, size) != 0)
        error_set(&job->error, ERR_UNSUPPORTED, "The control cannot select exactly that text.");
    else if (job_has_time(job))
        delivery = job_delivery(job, IUIAutomationTextRange_Select(range));
    object_release(range);
    object_release(head);
    return delivery;
}

enum delivery uia_text_select(struct job *job, IUIAutomationElement *source,
                              const struct a11y_text *range) {
    struct document document;
    enum delivery delivery = NOT_DELIVERED;
    HRESULT result = document_open(source, &document);
    if (SUCCEEDED(result))
        delivery = select_between(job, &document, range);
    else
        job_failed(job, result);
    document_close(&document);
    return delivery;
}
