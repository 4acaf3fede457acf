// Who a process runs as, and objects that only this user may open.
#pragma once

#include <stdbool.h>
#include <windows.h>

struct account {
    // As text: "S-1-5-21-...".
    char user[192];
    // SECURITY_MANDATORY_MEDIUM_RID for an ordinary program.
    DWORD integrity;
};

// False if the process is gone or may not be examined.
bool security_read_account(DWORD pid, struct account *account);

enum private_object {
    PRIVATE_FILE, // or folder, whose contents inherit the rule
    PRIVATE_PIPE, // closed to this user's less privileged programs too
};

// Release `attributes->lpSecurityDescriptor` with LocalFree. A failure sets the last error.
bool security_make_private(enum private_object object, SECURITY_ATTRIBUTES *attributes);
