// Blocking byte streams: standard input and output, and the link between client and resident.
// One thread may read a stream while another writes it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

// Reads standard input and writes standard output, byte for byte. Not to be destroyed.
struct stream *stream_stdio(void);

// Waits for at least one byte. Returns 0 at the end, on an error, or after stream_interrupt.
size_t stream_read(struct stream *stream, void *bytes, size_t size);
// Writes all of it. A peer that has gone is a false, never a signal.
bool stream_write(struct stream *stream, const void *bytes, size_t size);
// From any thread: makes pending and later reads and writes of a link fail.
void stream_interrupt(struct stream *stream);
void stream_destroy(struct stream *stream);

// A named endpoint that only this user can reach, whatever the environment variables say.
// `name` holds letters, digits, dots and dashes. Each side checks that the other is this user.

// NULL with error->code ERR_NONE when nobody listens.
struct stream *stream_connect(const char *name, struct error *error);
// At most one listener has a name; a second gets NULL with ERR_NONE. One that died leaves it free.
struct listener *listener_create(const char *name, struct error *error);
// Waits for a connection. NULL after listener_close.
struct stream *listener_accept(struct listener *listener);
// From any thread: stops listening. The name is free at the latest when the process has ended.
void listener_close(struct listener *listener);
