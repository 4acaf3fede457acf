#include "base/error.h"

#include <stdarg.h>

#include "base/buffer.h"
#include "base/text.h"

void error_set(struct error *error, enum error_code code, const char *format, ...) {
    // Formatted elsewhere first, because an argument may be the previous message.
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    error->code = code;
    text_copy(error->message, sizeof error->message, buffer_text(&message));
    buffer_finish(&message);
}
