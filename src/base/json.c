#include "base/json.h"

static int append(const char *bytes, size_t size, void *out) {
    buffer_append(out, bytes, size);
    return 0;
}

void json_append(struct buffer *out, const json_t *value) {
    json_dump_callback(value, append, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

const char *json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
