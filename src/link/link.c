#include "link/link.h"

#include "base/clock.h"
#include "base/log.h"
#include "desktop/desktop.h"
#include "link/dial.h"
#include "link/outcome.h"

// The resident ends a call before this, and hosts commonly give up at 60 s.
enum { REPLY_MS = 58 * 1000, CONTROL_MS = 3000 };

static struct {
    const char *home;
    // Held to connect, to send and to disconnect.
    struct mutex line;
    struct wire wire;
    bool connected;
    // Held for the rest.
    struct mutex mutex;
    struct condition changed;
    struct exchange *out;
    json_int_t last_id;
} resident;

void link_init(const char *home) {
    resident.home = home;
}

static void deliver(json_t *answer, struct buffer *image) {
    json_int_t id = json_integer_value(json_object_get(answer, "id"));
    mutex_lock(&resident.mutex);
    for (struct exchange *exchange = resident.out; exchange; exchange = exchange->next) {
        if (exchange->id == id && !exchange->done) {
            exchange->answer = json_incref(answer);
            exchange->reply.image = *image;
            *image = (struct buffer){0};
            exchange->done = true;
        }
    }
    // Before its new owner wakes, since jansson is not promised to count references atomically.
    json_decref(answer);
    condition_broadcast(&resident.changed);
    mutex_unlock(&resident.mutex);
}

static void disconnect(void) {
    stream_interrupt(resident.wire.stream);
    mutex_lock(&resident.line);
    mutex_lock(&resident.mutex);
    bool acting = false;
    for (struct exchange *exchange = resident.out; exchange; exchange = exchange->next) {
        acting |= !exchange->done && exchange->order && exchange->order->tool->kind == TOOL_ACTS;
        exchange->lost = !exchange->done;
        exchange->done = true;
    }
    log_warn("the link to the resident ended%s", acting ? " during an action" : "");
    // It can no longer let go of what it was pressing.
    if (acting && desktop->session.open(NULL, &(struct error){0}))
        desktop->input.release_all();
    condition_broadcast(&resident.changed);
    mutex_unlock(&resident.mutex);
    wire_finish(&resident.wire);
    resident.connected = false;
    mutex_unlock(&resident.line);
}

static void receive(void *unused) {
    (void)unused;
    struct buffer image = {0};
    for (json_t *answer; (answer = wire_receive(&resident.wire, &image)); buffer_finish(&image))
        deliver(answer, &image);
    buffer_finish(&image);
    disconnect();
}

// Takes the reference to `message`.
static bool post(struct exchange *exchange, json_t *message, bool start, struct error *error) {
    mutex_lock(&resident.line);
    if (!resident.connected &&
        (resident.connected = dial_resident(&resident.wire, resident.home, start, error) != 0))
        thread_detach(thread_start(receive, NULL));
    bool connected = resident.connected;
    if (connected) {
        mutex_lock(&resident.mutex);
        exchange->id = ++resident.last_id;
        exchange->next = resident.out;
        resident.out = exchange;
        mutex_unlock(&resident.mutex);
        json_object_set_new(message, "id", json_integer(exchange->id));
        // If this fails the receiver sees the link end, and reports the loss.
        wire_send(&resident.wire, json_incref(message), NULL);
    }
    json_decref(message);
    mutex_unlock(&resident.line);
    return connected;
}

static void wait_for_answer(struct exchange *exchange, int64_t deadline) {
    mutex_lock(&resident.mutex);
    while (!exchange->done && clock_left(deadline))
        condition_wait(&resident.changed, &resident.mutex, deadline);
    struct exchange **at = &resident.out;
    while (*at != exchange)
        at = &(*at)->next;
    *at = exchange->next;
    mutex_unlock(&resident.mutex);
}

static bool use_flag(enum switch_command command, bool *is_set, struct error *error) {
    // The receiver may be opening the desktop too.
    mutex_lock(&resident.line);
    struct arena arena = {0};
    bool used =
        desktop->session.name(&arena, error) && desktop->session.open(NULL, error) &&
        (command == SWITCH_STATUS || desktop->stop.flag_write(command == SWITCH_STOP, error));
    arena_finish(&arena);
    *is_set = used && desktop->stop.flag_is_set();
    mutex_unlock(&resident.line);
    return used;
}

// Makes the reply here. What is wrong with the call itself comes before what is with the desktop.
static void answer_locally(struct exchange *exchange, enum status status, struct error *error) {
    const struct order *order = exchange->order;
    struct arena arena = {0};
    struct settings settings;
    struct error fault;
    if (!order_check(order, &arena, &settings, &(struct request){0}, &fault)) {
        *error = fault;
        status = STATUS_REJECTED;
    }
    if (order->tool->kind == TOOL_STOPS && use_flag(SWITCH_STOP, &(bool){false}, &fault))
        status = STATUS_STOPPED;
    reply_init_failure(&exchange->reply, order->tool, status, error);
    outcome_log(LOG_LEVEL_WARN, order->tool, &exchange->reply, exchange->started);
    if (settings.audit)
        reply_audit(&exchange->reply, resident.home, order->tool, order->arguments, NULL,
                    exchange->started);
    arena_finish(&arena);
}

void link_send(struct exchange *exchange, const struct order *order) {
    struct error error;
    *exchange = (struct exchange){.order = order, .started = clock_now()};
    if (!post(exchange, wire_pack_order(order), true, &error))
        answer_locally(exchange, STATUS_REJECTED, &error);
}

void link_cancel(const struct exchange *exchange) {
    mutex_lock(&resident.line);
    if (resident.connected)
        wire_send(&resident.wire, json_pack("{s:I}", "cancel", exchange->id), NULL);
    mutex_unlock(&resident.line);
}

void link_await(struct exchange *exchange) {
    if (exchange->reply.header)
        return;
    enum tool_kind kind = exchange->order->tool->kind;
    wait_for_answer(exchange, exchange->started + (kind == TOOL_STOPS ? CONTROL_MS : REPLY_MS));
    if (exchange->answer) {
        wire_unpack_reply(exchange->answer, &exchange->reply, &exchange->question);
        return;
    }
    struct error error;
    if (exchange->lost) {
        error_set(&error, ERR_DESKTOP_UNAVAILABLE,
                  "the desktop, or deskhand's resident process, ended during the call");
    } else {
        error_set(&error, ERR_TIMEOUT, "deskhand's resident process did not answer");
        link_cancel(exchange);
    }
    answer_locally(exchange, kind == TOOL_ACTS ? STATUS_OUTCOME_UNKNOWN : STATUS_REJECTED, &error);
}

void exchange_finish(struct exchange *exchange) {
    json_decref(exchange->answer);
    reply_finish(&exchange->reply);
    buffer_finish(&exchange->question.text);
}

json_t *link_control(const char *command, const char *agent, bool start, struct error *error) {
    struct exchange exchange = {0};
    if (!post(&exchange, json_pack("{s:s,s:s*}", "control", command, "agent", agent), start, error))
        return NULL;
    wait_for_answer(&exchange, clock_now() + CONTROL_MS);
    if (!exchange.answer)
        error_set(error, ERR_TIMEOUT, "deskhand's resident process did not answer");
    json_object_del(exchange.answer, "id");
    return exchange.answer;
}

bool link_switch(enum switch_command command, struct switch_state *state, struct error *error) {
    static const char *const NAMES[] = {"status", "stop", "resume"};
    bool flagged = use_flag(command, &state->stopped, error);
    if (!flagged && command == SWITCH_RESUME)
        return false;
    // For a stop either is enough: the resident reads the flag before each piece of input.
    json_t *answer = link_control(NAMES[command], NULL, false, &(struct error){0});
    state->stopped |= json_is_true(json_object_get(answer, "stopped"));
    state->active = json_is_true(json_object_get(answer, "active"));
    state->resident = json_integer_value(json_object_get(answer, "pid"));
    bool reached = flagged || answer;
    json_decref(answer);
    return reached;
}
