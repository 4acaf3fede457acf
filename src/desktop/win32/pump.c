#include "desktop/win32/pump.h"

static const wchar_t CLASS_NAME[] = L"deskhand.pump";

// Any program can send a window a message, so a call travels as an APC instead.
struct queued_call {
    struct pump *pump;
    void (*function)(void *context);
    void *context;
    bool done;
};

static _Thread_local struct pump *this_pump;

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM wparam, LPARAM lparam) {
    if (message == WM_ENDSESSION && wparam && this_pump->on_session_end)
        this_pump->on_session_end();
    if (this_pump->on_message && this_pump->on_message(message, wparam))
        return 0;
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, wparam, lparam);
}

static void announce(struct pump *pump, bool *flag) {
    mutex_lock(&pump->lock);
    *flag = true;
    condition_broadcast(&pump->changed);
    mutex_unlock(&pump->lock);
}

static void await(struct pump *pump, const bool *flag) {
    mutex_lock(&pump->lock);
    while (!*flag)
        condition_wait(&pump->changed, &pump->lock, NO_DEADLINE);
    mutex_unlock(&pump->lock);
}

static void run(void *context) {
    struct pump *pump = this_pump = context;
    HINSTANCE module = GetModuleHandleW(NULL);
    RegisterClassW(&(WNDCLASSW){
        .lpfnWndProc = handle_message, .hInstance = module, .lpszClassName = CLASS_NAME});
    pump->window = CreateWindowExW(WS_EX_TOOLWINDOW, CLASS_NAME, L"", WS_POPUP, 0, 0, 0, 0,
                                   pump->on_session_end ? NULL : HWND_MESSAGE, NULL, module, NULL);
    announce(pump, &pump->ready);
    while (pump->window) {
        MsgWaitForMultipleObjectsEx(0, NULL, INFINITE, QS_ALLINPUT,
                                    MWMO_ALERTABLE | MWMO_INPUTAVAILABLE);
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);)
            DispatchMessageW(&message);
    }
}

HWND pump_window(struct pump *pump) {
    mutex_lock(&pump->lock);
    if (!pump->started)
        thread_detach(thread_start(run, pump));
    pump->started = true;
    mutex_unlock(&pump->lock);
    await(pump, &pump->ready);
    return pump->window;
}

static void CALLBACK make_call(ULONG_PTR argument) {
    struct queued_call *call = (struct queued_call *)argument;
    call->function(call->context);
    announce(call->pump, &call->done);
}

bool pump_call(struct pump *pump, void (*function)(void *context), void *context) {
    HANDLE thread =
        OpenThread(THREAD_SET_CONTEXT, FALSE, GetWindowThreadProcessId(pump_window(pump), NULL));
    if (!thread)
        return false;
    struct queued_call call = {pump, function, context, false};
    bool queued = QueueUserAPC(make_call, thread, (ULONG_PTR)&call);
    CloseHandle(thread);
    if (queued)
        await(pump, &call.done);
    return queued;
}
