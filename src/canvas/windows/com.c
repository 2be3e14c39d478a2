/* First, so that the identifiers of the headers below are defined here. */
#include <initguid.h>

#include "canvas/windows/com.h"
#include "os/log.h"
#include "os/memory.h"
#include "os/thread.h"

#include <string.h>

/* Documented and exported, but missing from MinGW's header. */
HRESULT WINAPI WICCreateImagingFactory_Proxy(UINT version, IWICImagingFactory **factory);

static os_mutex factory_lock;

HRESULT com_get_directwrite(IDWriteFactory **factory)
{
    static IDWriteFactory *kept;
    os_lock(&factory_lock);
    const HRESULT status = kept ? S_OK
                                : DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED,
                                                      &IID_IDWriteFactory, (IUnknown **)&kept);
    *factory = kept;
    os_unlock(&factory_lock);
    return status;
}

HRESULT com_get_wic(IWICImagingFactory **factory)
{
    static IWICImagingFactory *kept;
    os_lock(&factory_lock);
    const HRESULT status = kept ? S_OK : WICCreateImagingFactory_Proxy(WINCODEC_SDK_VERSION, &kept);
    *factory = kept;
    os_unlock(&factory_lock);
    return status;
}

void com_release(void *object)
{
    if (object)
        IUnknown_Release((IUnknown *)object);
}

vw_result com_result(HRESULT status, vw_result failure, const char *doing, const char *what)
{
    if (SUCCEEDED(status))
        return VW_OK;
    wchar_t wide[200];
    const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                            FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                        NULL, (DWORD)status, 0, wide, COUNT_OF(wide), NULL);
    char cause[3 * COUNT_OF(wide)] = "";
    WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, cause, sizeof cause - 1, NULL, NULL);
    return os_fail(status == E_OUTOFMEMORY ? VW_ERROR_MEMORY : failure,
                   "cannot %s %s: %s(error 0x%08lX)", doing, what, cause, (unsigned long)status);
}

wchar_t *com_widen(const char *text)
{
    const size_t room = strlen(text) + 1;
    wchar_t *wide = os_alloc(room * sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)room);
    return wide;
}
