// A deadline for calls that cannot be cancelled: they run on a thread that can be abandoned.
#pragma once

#include <stdbool.h>

// Runs `work` on a thread that is in COM's multithreaded apartment and owns no windows. True if it
// finished in time; the caller then still owns `job`. After false the caller must not touch `job`:
// `discard` is called once `work` returns, or at once if too many threads are stuck to start it.
// May be called from several threads at once.
bool worker_run(void (*work)(void *job), void (*discard)(void *job), void *job, int timeout_ms);
