// The interfaces of Windows.Graphics.Capture, most of which MinGW-w64 does not declare. Methods
// that are never called only hold their place.
#pragma once

#include <windows.h>

#include <inspectable.h>

struct size_int32 {
    INT32 width, height;
};

// Declares `struct name`, an interface that adds these methods to those of `base`.
#define WINRT_INTERFACE(name, base, methods) \
    struct name;                             \
    struct name##_methods {                  \
        base##Vtbl inherited;                \
        methods                              \
    };                                       \
    struct name {                            \
        const struct name##_methods *call;   \
    }

// clang-format off

// IGraphicsCaptureItem
static const IID CAPTURE_ITEM_ID =
    {0x79C3F95B, 0x31F7, 0x4EC2, {0xA4, 0x64, 0x63, 0x2E, 0xF5, 0xD3, 0x07, 0x60}};
WINRT_INTERFACE(capture_item, IInspectable,
    void *get_DisplayName;
    HRESULT (WINAPI *get_Size)(struct capture_item *, struct size_int32 *size);
);

// IGraphicsCaptureItemInterop
static const IID ITEM_INTEROP_ID =
    {0x3628E81B, 0x3CAC, 0x4C60, {0xB7, 0xF4, 0x23, 0xCE, 0x0E, 0x0C, 0x33, 0x56}};
WINRT_INTERFACE(item_interop, IUnknown,
    HRESULT (WINAPI *CreateForWindow)(struct item_interop *, HWND window, REFIID id, void **item);
);

// IGraphicsCaptureSession
WINRT_INTERFACE(capture_session, IInspectable,
    HRESULT (WINAPI *StartCapture)(struct capture_session *);
);

// IGraphicsCaptureSession2 (IsCursorCaptureEnabled) and 3 (IsBorderRequired) have one shape.
static const IID CURSOR_OPTION_ID =
    {0x2C39AE40, 0x7D2E, 0x5044, {0x80, 0x4E, 0x8B, 0x67, 0x99, 0xD4, 0xCF, 0x9E}};
static const IID BORDER_OPTION_ID =
    {0xF2CDD966, 0x22AE, 0x5EA1, {0x95, 0x96, 0x3A, 0x28, 0x93, 0x44, 0xC3, 0xBE}};
WINRT_INTERFACE(session_option, IInspectable,
    void *get;
    HRESULT (WINAPI *put)(struct session_option *, BOOLEAN value);
);

// IDirect3D11CaptureFrame
WINRT_INTERFACE(capture_frame, IInspectable,
    HRESULT (WINAPI *get_Surface)(struct capture_frame *, IInspectable **surface);
    void *get_SystemRelativeTime;
    HRESULT (WINAPI *get_ContentSize)(struct capture_frame *, struct size_int32 *size);
);

// IDirect3D11CaptureFramePool
WINRT_INTERFACE(frame_pool, IInspectable,
    void *Recreate;
    HRESULT (WINAPI *TryGetNextFrame)(struct frame_pool *, struct capture_frame **frame);
    void *add_FrameArrived;
    void *remove_FrameArrived;
    HRESULT (WINAPI *CreateCaptureSession)(struct frame_pool *, struct capture_item *item,
                                           struct capture_session **session);
);

// IDirect3D11CaptureFramePoolStatics2
static const IID POOL_FACTORY_ID =
    {0x589B103F, 0x6BBC, 0x5DF5, {0xA9, 0x91, 0x02, 0xE2, 0x8B, 0x3B, 0x66, 0xD5}};
WINRT_INTERFACE(pool_factory, IInspectable,
    HRESULT (WINAPI *CreateFreeThreaded)(struct pool_factory *, IInspectable *device, INT32 format,
                                         INT32 buffers, struct size_int32 size,
                                         struct frame_pool **pool);
);

// IDirect3DDevice
static const IID DIRECT3D_DEVICE_ID =
    {0xA37624AB, 0x8D5F, 0x4650, {0x9D, 0x3E, 0x9E, 0xAE, 0x3D, 0x9B, 0xC6, 0x70}};

// IDirect3DDxgiInterfaceAccess
static const IID DXGI_ACCESS_ID =
    {0xA9B3D012, 0x3DF2, 0x4EE3, {0xB8, 0xD1, 0x86, 0x95, 0xF4, 0x57, 0xD3, 0xC1}};
WINRT_INTERFACE(dxgi_access, IUnknown,
    HRESULT (WINAPI *GetInterface)(struct dxgi_access *, REFIID id, void **object);
);

// IClosable
static const IID CLOSABLE_ID =
    {0x30D5A829, 0x7FA4, 0x4026, {0x83, 0xBB, 0xD7, 0x5B, 0xAE, 0x4E, 0xA9, 0x9E}};
WINRT_INTERFACE(closable, IInspectable,
    HRESULT (WINAPI *Close)(struct closable *);
);

// clang-format on
