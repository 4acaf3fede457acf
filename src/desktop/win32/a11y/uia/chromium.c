#include "desktop/win32/a11y/uia/chromium.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "desktop/win32/a11y/msaa/node.h"

enum {
    // Chromium announces an object with this id, and takes a request for it as a screen reader's.
    HONEYPOT_ID = 1,
    // It turns accessibility off again when that has gone unused for about this long.
    AWAKE_MS = 30000,
};

// Whether it has had a visit lately.
static bool is_awake(HWND page, bool records_visit) {
    static struct visit {
        HWND page;
        int64_t time;
    } visits[32];
    static struct mutex lock;
    mutex_lock(&lock);
    struct visit *visit = visits;
    for (size_t i = 1; i < COUNT_OF(visits) && visit->page != page; i++)
        if (visits[i].page == page || visits[i].time < visit->time)
            visit = &visits[i];
    bool awake = visit->page == page && clock_now() - visit->time < AWAKE_MS;
    if (records_visit)
        *visit = (struct visit){page, clock_now()};
    mutex_unlock(&lock);
    return awake;
}

struct waking {
    struct job *job;
    bool wakes, found;
};

static BOOL CALLBACK wake_page(HWND page, LPARAM context) {
    struct waking *waking = (struct waking *)context;
    if (!control_class_starts(page, L"Chrome_RenderWidgetHostHWND") || !IsWindowVisible(page) ||
        is_awake(page, waking->wakes))
        return TRUE;
    waking->found = true;
    if (!waking->wakes)
        return FALSE;
    control_send(waking->job, page, WM_GETOBJECT, 0, HONEYPOT_ID);
    // Later versions also want to see a name asked for.
    struct host host;
    struct node client;
    BSTR name = NULL;
    if (!waking->job->unanswered && node_open_host(page, &host, &client)) {
        if (SUCCEEDED(IAccessible_get_accName(client.object, node_id(client), &name)))
            SysFreeString(name);
        node_finish(&client);
    }
    return TRUE;
}

static bool find_sleepers(struct job *job, bool wakes) {
    struct waking waking = {job, wakes};
    EnumChildWindows(job->window, wake_page, (LPARAM)&waking);
    return waking.found;
}

bool chromium_wake(struct job *job) {
    return find_sleepers(job, true);
}

bool chromium_is_asleep(struct job *job) {
    return find_sleepers(job, false);
}
