#include "base/win32/security.h"

#include <sddl.h>
#include <stdio.h>

#include "base/text.h"

bool security_read_account(DWORD pid, struct account *account) {
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid);
    if (!process)
        return false;
    struct {
        SID_AND_ATTRIBUTES head;
        BYTE sid[SECURITY_MAX_SID_SIZE];
    } user, label;
    HANDLE handle = NULL;
    DWORD size;
    char *name = NULL;
    bool read = OpenProcessToken(process, TOKEN_QUERY, &handle) &&
                GetTokenInformation(handle, TokenUser, &user, sizeof user, &size) &&
                GetTokenInformation(handle, TokenIntegrityLevel, &label, sizeof label, &size) &&
                ConvertSidToStringSidA(user.head.Sid, &name);
    if (read) {
        text_copy(account->user, sizeof account->user, name);
        DWORD last = *GetSidSubAuthorityCount(label.head.Sid) - 1u;
        account->integrity = *GetSidSubAuthority(label.head.Sid, last);
        LocalFree(name);
    }
    if (handle)
        CloseHandle(handle);
    CloseHandle(process);
    return read;
}

bool security_make_private(enum private_object object, SECURITY_ATTRIBUTES *attributes) {
    *attributes = (SECURITY_ATTRIBUTES){.nLength = sizeof *attributes};
    struct account self;
    if (!security_read_account(GetCurrentProcessId(), &self))
        return false;
    char rule[320];
    if (object == PRIVATE_FILE)
        snprintf(rule, sizeof rule, "D:P(A;OICI;FA;;;%s)", self.user);
    else // Without the label, an elevated process would lend its privilege to any client.
        snprintf(rule, sizeof rule, "D:P(A;;FA;;;%s)S:(ML;;NWNR;;;S-1-16-%lu)", self.user,
                 self.integrity);
    return ConvertStringSecurityDescriptorToSecurityDescriptorA(
        rule, SDDL_REVISION_1, &attributes->lpSecurityDescriptor, NULL);
}
