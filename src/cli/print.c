#include <stdio.h>

#include "base/stream.h"
#include "cli/commands.h"

void cli_print(struct buffer *text) {
    stream_write(stream_stdio(), buffer_text(text), text->length);
    buffer_finish(text);
}

int cli_fail(enum exit_status status, const char *format, ...) {
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "deskhand: %s\n", buffer_text(&message));
    buffer_finish(&message);
    return status;
}
