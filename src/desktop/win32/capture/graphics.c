// Windows.Graphics.Capture: what the compositor holds of a window, however the app draws it.

#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

// No import library has the id of ID3D11Multithread.
#include <initguid.h>

#include <d3d11_4.h>
#include <roapi.h>
#include <winstring.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/win32/system.h"
#include "desktop/win32/capture/route.h"
#include "desktop/win32/capture/winrt.h"
#include "desktop/win32/worker.h"

enum { FRAME_TIMEOUT_MS = 700, CHECK_TIMEOUT_MS = 3000 };

// What takes long to make, and so is kept between captures.
struct graphics {
    struct item_interop *items;
    struct pool_factory *pools;
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    IInspectable *winrt_device;
};

// A capture takes it out while it runs, so one that hangs shares nothing with the next.
static struct graphics *_Atomic kept;

static HRESULT query(void *object, REFIID id, void *result) {
    return IUnknown_QueryInterface((IUnknown *)object, id, (void **)result);
}

static void release(void *object) {
    if (object)
        IUnknown_Release((IUnknown *)object);
}

static void close_and_release(void *object) {
    struct closable *closable;
    if (object && SUCCEEDED(query(object, &CLOSABLE_ID, &closable))) {
        closable->call->Close(closable);
        release(closable);
    }
    release(object);
}

static bool succeeded(HRESULT result, const char *step, struct error *error) {
    return SUCCEEDED(result) || FAIL_SYSTEM(error, ERR_FAILED, (DWORD)result, "cannot %s", step);
}

static bool get_factory(const wchar_t *class_name, REFIID id, void *factory, struct error *error) {
    HSTRING_HEADER header;
    HSTRING name;
    // A system that lacks a class will not gain it, and may lose a handle each time it is asked.
    static _Atomic HRESULT lack;
    HRESULT result = lack;
    if (SUCCEEDED(result))
        result =
            WindowsCreateStringReference(class_name, (UINT32)wcslen(class_name), &header, &name);
    if (SUCCEEDED(result))
        result = RoGetActivationFactory(name, id, (void **)factory);
    if (result == REGDB_E_CLASSNOTREG || result == CLASS_E_CLASSNOTAVAILABLE ||
        result == E_NOINTERFACE)
        lack = result;
    return succeeded(result, "find Windows.Graphics.Capture", error);
}

static HRESULT create_device(struct graphics *graphics) {
    PFN_D3D11_CREATE_DEVICE create =
        (PFN_D3D11_CREATE_DEVICE)system_find_function(L"d3d11.dll", "D3D11CreateDevice");
    // Virtual machines may have only the software device.
    static const D3D_DRIVER_TYPE DRIVERS[] = {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP};
    HRESULT result = E_NOTIMPL;
    for (size_t i = 0; create && FAILED(result) && i < COUNT_OF(DRIVERS); i++)
        result = create(NULL, DRIVERS[i], NULL, D3D11_CREATE_DEVICE_BGRA_SUPPORT, NULL, 0,
                        D3D11_SDK_VERSION, &graphics->device, NULL, &graphics->context);
    // The frame pool uses the device from a thread of its own.
    ID3D11Multithread *guard;
    if (SUCCEEDED(result) && SUCCEEDED(query(graphics->context, &IID_ID3D11Multithread, &guard))) {
        ID3D11Multithread_SetMultithreadProtected(guard, TRUE);
        release(guard);
    }
    return result;
}

static HRESULT wrap_device(struct graphics *graphics) {
    typedef HRESULT(WINAPI * wrap_function)(IDXGIDevice *, IInspectable **);
    wrap_function wrap =
        (wrap_function)system_find_function(L"d3d11.dll", "CreateDirect3D11DeviceFromDXGIDevice");
    IDXGIDevice *dxgi = NULL;
    IInspectable *wrapper = NULL;
    HRESULT result = wrap ? query(graphics->device, &IID_IDXGIDevice, &dxgi) : E_NOTIMPL;
    if (SUCCEEDED(result))
        result = wrap(dxgi, &wrapper);
    if (SUCCEEDED(result))
        result = query(wrapper, &DIRECT3D_DEVICE_ID, &graphics->winrt_device);
    release(wrapper);
    release(dxgi);
    return result;
}

static void graphics_destroy(struct graphics *graphics) {
    if (!graphics)
        return;
    release(graphics->winrt_device);
    release(graphics->context);
    release(graphics->device);
    release(graphics->pools);
    release(graphics->items);
    free(graphics);
}

static struct graphics *graphics_take(struct error *error) {
    struct graphics *graphics = atomic_exchange(&kept, NULL);
    // A driver update or reset removes the device.
    if (graphics && SUCCEEDED(ID3D11Device_GetDeviceRemovedReason(graphics->device)))
        return graphics;
    graphics_destroy(graphics);
    graphics = memory_alloc(sizeof *graphics);
    if (get_factory(L"Windows.Graphics.Capture.GraphicsCaptureItem", &ITEM_INTEROP_ID,
                    &graphics->items, error) &&
        get_factory(L"Windows.Graphics.Capture.Direct3D11CaptureFramePool", &POOL_FACTORY_ID,
                    &graphics->pools, error) &&
        succeeded(create_device(graphics), "create a Direct3D device", error) &&
        succeeded(wrap_device(graphics), "share the Direct3D device", error))
        return graphics;
    graphics_destroy(graphics);
    return NULL;
}

static void graphics_keep(struct graphics *graphics) {
    graphics_destroy(atomic_exchange(&kept, graphics));
}

// Older versions of Windows lack the options: 10 22H2 always draws its yellow border.
static void turn_off(struct capture_session *session, REFIID id) {
    struct session_option *option;
    if (SUCCEEDED(query(session, id, &option))) {
        option->call->put(option, FALSE);
        release(option);
    }
}

// Another size would mean another origin or scale, and clicks aimed by the image would miss.
static bool check_size(struct size_int32 size, struct rect bounds, struct error *error) {
    return (size.width == bounds.width && size.height == bounds.height) ||
           FAIL(error, ERR_FAILED, "the frame is %dx%d but the window %dx%d", size.width,
                size.height, bounds.width, bounds.height);
}

static bool read_texture(const struct graphics *graphics, ID3D11Texture2D *texture,
                         struct rect bounds, struct frame *frame, struct error *error) {
    D3D11_TEXTURE2D_DESC description;
    ID3D11Texture2D_GetDesc(texture, &description);
    struct size_int32 size = {(INT32)MIN_OF(description.Width, (UINT)bounds.width),
                              (INT32)MIN_OF(description.Height, (UINT)bounds.height)};
    description.Usage = D3D11_USAGE_STAGING;
    description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    description.BindFlags = description.MiscFlags = 0;
    ID3D11Texture2D *staging;
    if (!check_size(size, bounds, error) ||
        !succeeded(ID3D11Device_CreateTexture2D(graphics->device, &description, NULL, &staging),
                   "create a texture", error))
        return false;
    ID3D11Resource *copy = (ID3D11Resource *)staging;
    ID3D11DeviceContext_CopyResource(graphics->context, copy, (ID3D11Resource *)texture);
    D3D11_MAPPED_SUBRESOURCE mapped;
    bool read =
        succeeded(ID3D11DeviceContext_Map(graphics->context, copy, 0, D3D11_MAP_READ, 0, &mapped),
                  "read the frame", error);
    if (read) {
        frame_reset(frame, bounds.width, bounds.height);
        frame_fill(frame, (struct rect){0, 0, bounds.width, bounds.height}, mapped.pData,
                   mapped.RowPitch);
        ID3D11DeviceContext_Unmap(graphics->context, copy, 0);
    }
    release(staging);
    return read;
}

static bool read_frame(const struct graphics *graphics, struct capture_frame *captured,
                       struct rect bounds, struct frame *frame, struct error *error) {
    struct size_int32 size;
    IInspectable *surface = NULL;
    struct dxgi_access *access = NULL;
    ID3D11Texture2D *texture = NULL;
    bool read =
        succeeded(captured->call->get_ContentSize(captured, &size), "measure the frame", error) &&
        check_size(size, bounds, error) &&
        succeeded(captured->call->get_Surface(captured, &surface), "get the surface", error) &&
        succeeded(query(surface, &DXGI_ACCESS_ID, &access), "open the surface", error) &&
        succeeded(access->call->GetInterface(access, &IID_ID3D11Texture2D, (void **)&texture),
                  "get the texture", error) &&
        read_texture(graphics, texture, bounds, frame, error);
    release(texture);
    release(access);
    release(surface);
    return read;
}

// A window that really is black is opaque. A first frame may be empty, with a good one to follow.
static bool await_frame(const struct graphics *graphics, struct frame_pool *pool,
                        struct rect bounds, struct frame *frame, struct error *error) {
    for (int64_t deadline = clock_now() + FRAME_TIMEOUT_MS; clock_left(deadline); clock_sleep(2)) {
        struct capture_frame *captured = NULL;
        if (!succeeded(pool->call->TryGetNextFrame(pool, &captured), "get a frame", error))
            return false;
        if (!captured)
            continue;
        bool read = read_frame(graphics, captured, bounds, frame, error);
        close_and_release(captured);
        if (!read ||
            !frame_is_blank(frame, (struct rect){0, 0, bounds.width, bounds.height}, UINT32_MAX))
            return read;
    }
    return FAIL(error, ERR_FAILED, "no frame with any content arrived");
}

bool graphics_capture(HWND window, struct rect bounds, struct frame *frame, struct error *error) {
    struct graphics *graphics = graphics_take(error);
    if (!graphics)
        return false;
    struct capture_item *item = NULL;
    struct frame_pool *pool = NULL;
    struct capture_session *session = NULL;
    struct size_int32 size;
    bool captured =
        succeeded(graphics->items->call->CreateForWindow(graphics->items, window, &CAPTURE_ITEM_ID,
                                                         (void **)&item),
                  "capture this window", error) &&
        succeeded(item->call->get_Size(item, &size), "measure the window", error) &&
        succeeded(graphics->pools->call->CreateFreeThreaded(graphics->pools, graphics->winrt_device,
                                                            DXGI_FORMAT_B8G8R8A8_UNORM, 1, size,
                                                            &pool),
                  "create a frame pool", error) &&
        succeeded(pool->call->CreateCaptureSession(pool, item, &session), "create a session",
                  error);
    if (captured) {
        turn_off(session, &CURSOR_OPTION_ID);
        turn_off(session, &BORDER_OPTION_ID);
        captured = succeeded(session->call->StartCapture(session), "start capturing", error) &&
                   await_frame(graphics, pool, bounds, frame, error);
    }
    close_and_release(session);
    close_and_release(pool);
    release(item);
    graphics_keep(graphics);
    return captured;
}

static void try_graphics(void *error) {
    graphics_keep(graphics_take(error));
}

bool graphics_capture_check(struct error *error) {
    struct error *outcome = memory_alloc(sizeof *outcome);
    if (!worker_run(try_graphics, free, outcome, CHECK_TIMEOUT_MS))
        return FAIL(error, ERR_TIMEOUT, "the display driver is not responding");
    *error = *outcome;
    free(outcome);
    return error->code == ERR_NONE;
}
