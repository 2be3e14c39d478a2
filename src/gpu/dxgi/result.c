#include "gpu/dxgi/common.h"

/* Present() can give this code of the driver model, which no public header names. */
#define D3DDDIERR_DEVICEREMOVED ((HRESULT)0x88760870L)

typedef struct known_code {
    HRESULT code;
    vw_result result;
    const char *meaning;
} known_code;

static const known_code known_codes[] = {
    {DXGI_ERROR_DEVICE_REMOVED, VW_ERROR_DEVICE_LOST, "the device was removed"},
    {D3DDDIERR_DEVICEREMOVED, VW_ERROR_DEVICE_LOST, "the device was removed"},
    {DXGI_ERROR_DEVICE_HUNG, VW_ERROR_DEVICE_LOST, "the device hung"},
    {DXGI_ERROR_DEVICE_RESET, VW_ERROR_DEVICE_LOST, "the device was reset"},
    {DXGI_ERROR_DRIVER_INTERNAL_ERROR, VW_ERROR_DEVICE_LOST, "the driver failed"},
    {E_OUTOFMEMORY, VW_ERROR_MEMORY, "out of memory"},
    {DXGI_ERROR_REMOTE_OUTOFMEMORY, VW_ERROR_MEMORY, "the remote desktop is out of memory"},
    {DXGI_ERROR_NOT_FOUND, VW_ERROR_NOT_FOUND, "not found"},
    {DXGI_ERROR_UNSUPPORTED, VW_ERROR_UNSUPPORTED, "the driver does not support it"},
    {DXGI_ERROR_INVALID_CALL, VW_ERROR_UNSUPPORTED, "an invalid call"},
    {DXGI_ERROR_NOT_CURRENTLY_AVAILABLE, VW_ERROR_UNSUPPORTED, "not available in this session"},
    {E_NOTIMPL, VW_ERROR_UNSUPPORTED, "this system does not implement it"},
    {E_NOINTERFACE, VW_ERROR_UNSUPPORTED, "the object lacks the interface"},
    {E_INVALIDARG, VW_ERROR_UNSUPPORTED, "an argument was refused"},
    {E_ACCESSDENIED, VW_ERROR_UNSUPPORTED, "access was denied"},
};

static known_code look_up(HRESULT code)
{
    for (size_t i = 0; i < COUNT_OF(known_codes); i++)
        if (known_codes[i].code == code)
            return known_codes[i];
    return (known_code){code, VW_ERROR_UNSUPPORTED, "the call failed"};
}

vw_result dxgi_error(HRESULT code, HRESULT removal, const char *action)
{
    const known_code cause = look_up(FAILED(removal) ? removal : code);
    return os_fail(FAILED(removal) ? VW_ERROR_DEVICE_LOST : cause.result,
                   "cannot %s: %s (HRESULT 0x%08lX)", action, cause.meaning,
                   (unsigned long)cause.code);
}

void dxgi_log_validation(const os_logger *log, int severity, const char *text)
{
    enum { CORRUPTION, FAULT, WARNING };
    if (severity <= WARNING)
        os_log(log, severity == WARNING ? VW_LOG_WARNING : VW_LOG_ERROR, "validation: %s", text);
}

ULONG dxgi_release(void *object)
{
    return object ? IUnknown_Release((IUnknown *)object) : 0;
}

bool dxgi_same_object(void *a, void *b)
{
    IUnknown *identity_a = NULL, *identity_b = NULL;
    QUERY(a, IUnknown, &identity_a);
    QUERY(b, IUnknown, &identity_b);
    const bool same = identity_a == identity_b;
    RELEASE(identity_a);
    RELEASE(identity_b);
    return same;
}
