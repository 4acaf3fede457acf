// Questions that are out with a person. May be called from any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum { APPROVAL_ID_SIZE = 13, APPROVAL_WAIT_MS = 120 * 1000 };

// What an answer is good for: one call by one client, exactly as it was described.
struct subject {
    uint64_t client;
    uint64_t call;
    uint64_t question;
};

void approval_open(struct subject subject, char id[APPROVAL_ID_SIZE]);
// Closes the question, so that an answer counts once. Returns its hash, or 0 if it has expired or
// was about another call.
uint64_t approval_close(const char *id, uint64_t client, uint64_t call);
void approval_close_all_of(uint64_t client);
void approval_close_all(void);
// No input is sent while anybody's question is open: it could answer it.
bool approval_allows_input(struct error *error);
