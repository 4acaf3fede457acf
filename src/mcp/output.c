#include "mcp/output.h"

#include "base/json.h"
#include "base/text.h"
#include "base/thread.h"

static void write_line(struct buffer *line) {
    static struct mutex mutex;
    buffer_puts(line, "\n");
    mutex_lock(&mutex);
    stream_write(stream_stdio(), line->data, line->length);
    mutex_unlock(&mutex);
    buffer_finish(line);
}

json_t *output_server_info(void) {
    return json_pack("{s:s,s:s}", "name", "deskhand", "version", DESKHAND_VERSION);
}

void output_message(json_t *message) {
    struct buffer line = {0};
    json_append(&line, message);
    json_decref(message);
    write_line(&line);
}

static json_t *response(struct caller caller, json_t *result) {
    if (caller.modern) {
        if (!json_object_get(result, "resultType"))
            json_object_set_new(result, "resultType", json_string("complete"));
        json_object_set_new(
            result, "_meta",
            json_pack("{s:o}", "io.modelcontextprotocol/serverInfo", output_server_info()));
    }
    return json_pack("{s:s,s:O,s:o}", "jsonrpc", "2.0", "id", caller.id, "result", result);
}

void output_result(struct caller caller, json_t *result) {
    output_message(response(caller, result));
}

void output_error(json_t *id, enum rpc_code code, const char *message, json_t *data) {
    struct arena arena = {0};
    output_message(json_pack("{s:s,s:O?,s:{s:i,s:s,s:o*}}", "jsonrpc", "2.0", "id", id, "error",
                             "code", code, "message", text_repair(&arena, message), "data", data));
    arena_finish(&arena);
}

void output_reply(struct caller caller, const struct reply *reply) {
    struct buffer header = {0}, line = {0};
    json_append(&header, reply->header);
    json_t *content = json_pack("[{s:s,s:s}]", "type", "text", "text", header.data);
    buffer_finish(&header);
    if (reply->text.length)
        json_array_append_new(content,
                              json_pack("{s:s,s:s}", "type", "text", "text", reply->text.data));
    json_t *result = json_object(), *message = response(caller, result);
    if (reply_has_status(reply, STATUS_REJECTED) || reply_has_status(reply, STATUS_OUTCOME_UNKNOWN))
        json_object_set_new(result, "isError", json_true());
    // Last, so that the image can be spliced in: escaping its base64 would take longer than making
    // it.
    json_object_set_new(result, "content", content);
    json_append(&line, message);
    json_decref(message);
    if (reply->image.length) {
        buffer_truncate(&line, line.length - (sizeof "]}}" - 1));
        buffer_printf(&line, ",{\"type\":\"image\",\"mimeType\":\"%s\",\"data\":\"",
                      reply->media_type);
        buffer_append_base64(&line, reply->image.data, reply->image.length);
        buffer_puts(&line, "\"}]}}");
    }
    write_line(&line);
}
