/* Gives C# a Direct3D 11 device with the tests' strict keyed mutexes, and plays the other side of a
 * shared texture. A broken rule, such as access or ReleaseSync() out of turn, ends the process. */
#include "windows/support/sharing_double.h"

#define EXPORT __declspec(dllexport)

enum { WRITER_KEY = 0, READER_KEY = 1 };

static vw_device host;
static IDXGIKeyedMutex *mutex;

EXPORT void *peer_begin(void);
EXPORT void peer_open(HANDLE legacy_handle);
EXPORT HRESULT peer_acquire(void);
EXPORT HRESULT peer_release(void);
EXPORT void peer_die(void);
EXPORT void peer_end(void);

void *peer_begin(void)
{
    host = host_create();
    sharing_double_install(&host);
    return host.device;
}

void peer_open(HANDLE legacy_handle)
{
    ID3D11Texture2D *texture = NULL;
    assert_com(ID3D11Device_OpenSharedResource((ID3D11Device *)host.device, legacy_handle,
                                               &IID_ID3D11Texture2D, (void **)&texture));
    assert_com(QUERY(texture, IDXGIKeyedMutex, &mutex));
    RELEASE(texture);
}

HRESULT peer_acquire(void)
{
    return IDXGIKeyedMutex_AcquireSync(mutex, READER_KEY, 0);
}

HRESULT peer_release(void)
{
    return IDXGIKeyedMutex_ReleaseSync(mutex, WRITER_KEY);
}

void peer_die(void)
{
    sharing_double_abandon(mutex);
}

void peer_end(void)
{
    sharing_double_remove();
    host_destroy(&host);
}
