#include "windows/support/sharing_double.h"

#include <string.h>

typedef struct party party;

typedef struct shared_texture {
    ID3D11Texture2D *texture;
    bool nt, handle_made, abandoned;
    HANDLE section; /* what an NT handle is: it holds this record's index, and can be duplicated */
    party *owner;
    UINT64 key;
} shared_texture;

/* One device's view of a shared texture. */
struct party {
    IDXGIKeyedMutex mutex;
    IDXGIResource1 resource;
    shared_texture *shared;
    ULONG references;
};

static struct {
    ID3D11Device1 *device;
    ID3D11DeviceContext *context;
    ID3D11Device1Vtbl real_device;
    ID3D11DeviceContextVtbl real_context;
    ID3D11Texture2DVtbl real_texture;
    shared_texture textures[16];
    size_t texture_count;
    party parties[64];
    size_t party_count;
    const char *broken_rule;
} world;

static HRESULT break_rule(const char *rule)
{
    if (!world.broken_rule)
        world.broken_rule = rule;
    return E_INVALIDARG;
}

static shared_texture *find_shared(const void *texture)
{
    for (size_t i = 0; i < world.texture_count; i++)
        if ((const void *)world.textures[i].texture == texture)
            return &world.textures[i];
    return NULL;
}

static party *mutex_party(IDXGIKeyedMutex *mutex)
{
    return CONTAINING_RECORD(mutex, party, mutex);
}

static party *resource_party(IDXGIResource1 *resource)
{
    return CONTAINING_RECORD(resource, party, resource);
}

static ULONG WINAPI release_mutex(IDXGIKeyedMutex *mutex)
{
    party *self = mutex_party(mutex);
    if (self->shared->owner == self)
        break_rule("the mutex is given back before it is let go");
    return --self->references;
}

static HRESULT WINAPI acquire_sync(IDXGIKeyedMutex *mutex, UINT64 key, DWORD milliseconds)
{
    party *self = mutex_party(mutex);
    shared_texture *shared = self->shared;
    if (milliseconds)
        return break_rule("nobody waits for the other side");
    if (shared->owner == self)
        return break_rule("the mutex is not recursive");
    if (shared->abandoned)
        return (HRESULT)WAIT_ABANDONED;
    if (shared->owner || shared->key != key)
        return (HRESULT)WAIT_TIMEOUT;
    shared->owner = self;
    return S_OK;
}

static HRESULT WINAPI release_sync(IDXGIKeyedMutex *mutex, UINT64 key)
{
    party *self = mutex_party(mutex);
    if (self->shared->owner != self)
        return break_rule("only S_OK from AcquireSync() gives the right to ReleaseSync()");
    self->shared->owner = NULL;
    self->shared->key = key;
    return S_OK;
}

static ULONG WINAPI release_resource(IDXGIResource1 *resource)
{
    return --resource_party(resource)->references;
}

static HRESULT WINAPI get_legacy_handle(IDXGIResource1 *resource, HANDLE *handle)
{
    shared_texture *shared = resource_party(resource)->shared;
    if (shared->nt)
        return break_rule("GetSharedHandle() fails on a texture with an NT handle");
    *handle = shared;
    return S_OK;
}

static uint8_t *map_index(HANDLE section)
{
    return MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, 1);
}

static HRESULT WINAPI create_nt_handle(IDXGIResource1 *resource,
                                       const SECURITY_ATTRIBUTES *security, DWORD access,
                                       const WCHAR *name, HANDLE *handle)
{
    (void)security, (void)name;
    shared_texture *shared = resource_party(resource)->shared;
    if (!shared->nt || shared->handle_made || !(access & DXGI_SHARED_RESOURCE_READ))
        return break_rule("CreateSharedHandle() works once, on a texture made for it");
    shared->handle_made = true;
    *handle = shared->section =
        CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0, 1, NULL);
    uint8_t *index = map_index(*handle);
    *index = (uint8_t)(shared - world.textures);
    UnmapViewOfFile(index);
    return S_OK;
}

static party *new_party(shared_texture *shared)
{
    static IDXGIKeyedMutexVtbl mutex_methods = {
        .Release = release_mutex, .AcquireSync = acquire_sync, .ReleaseSync = release_sync};
    static IDXGIResource1Vtbl resource_methods = {.Release = release_resource,
                                                  .GetSharedHandle = get_legacy_handle,
                                                  .CreateSharedHandle = create_nt_handle};
    CHECK(world.party_count < COUNT_OF(world.parties));
    party *made = &world.parties[world.party_count++];
    *made = (party){{&mutex_methods}, {&resource_methods}, shared, 1};
    return made;
}

static HRESULT WINAPI query_texture(ID3D11Texture2D *texture, REFIID type, void **object)
{
    shared_texture *shared = find_shared(texture);
    if (shared && IsEqualGUID(type, &IID_IDXGIKeyedMutex))
        *object = &new_party(shared)->mutex;
    else if (shared && IsEqualGUID(type, &IID_IDXGIResource1))
        *object = &new_party(shared)->resource;
    else
        return world.real_texture.QueryInterface(texture, type, object);
    return S_OK;
}

static bool is_shareable(const D3D11_TEXTURE2D_DESC *desc)
{
    const UINT binding = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET;
    return desc->MipLevels == 1 && desc->ArraySize == 1 && desc->Usage == D3D11_USAGE_DEFAULT &&
           !desc->CPUAccessFlags && (desc->BindFlags & binding) == binding &&
           (desc->Format == DXGI_FORMAT_R8G8B8A8_UNORM ||
            desc->Format == DXGI_FORMAT_B8G8R8A8_UNORM ||
            desc->Format == DXGI_FORMAT_R10G10B10A2_UNORM);
}

static HRESULT WINAPI create_texture(ID3D11Device1 *device, const D3D11_TEXTURE2D_DESC *desc,
                                     const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    if (!desc->MiscFlags)
        return world.real_device.CreateTexture2D(device, desc, data, texture);
    if ((desc->MiscFlags & ~D3D11_RESOURCE_MISC_SHARED_NTHANDLE) !=
        D3D11_RESOURCE_MISC_SHARED_KEYEDMUTEX)
        return break_rule("a keyed mutex excludes the other kinds of sharing, and GDI");
    if (!is_shareable(desc))
        return break_rule("only plain render targets of a few formats are sure to be shareable");
    D3D11_TEXTURE2D_DESC plain = *desc;
    plain.MiscFlags = 0;
    assert_com(world.real_device.CreateTexture2D(device, &plain, data, texture));
    if (!world.texture_count)
        world.real_texture.QueryInterface = PATCH_METHOD(*texture, QueryInterface, query_texture);
    CHECK(world.texture_count < COUNT_OF(world.textures));
    /* Our reference keeps a later texture from having the same address. */
    ID3D11Texture2D_AddRef(*texture);
    world.textures[world.texture_count++] = (shared_texture){
        .texture = *texture, .nt = desc->MiscFlags & D3D11_RESOURCE_MISC_SHARED_NTHANDLE};
    return S_OK;
}

static HRESULT WINAPI open_legacy(ID3D11Device1 *device, HANDLE handle, REFIID type, void **object)
{
    (void)device;
    for (size_t i = 0; i < world.texture_count; i++)
        if (handle == &world.textures[i])
            return ID3D11Texture2D_QueryInterface(world.textures[i].texture, type, object);
    return E_INVALIDARG;
}

static HRESULT WINAPI open_nt(ID3D11Device1 *device, HANDLE handle, REFIID type, void **object)
{
    (void)device;
    uint8_t *index = map_index(handle);
    if (!index)
        return E_INVALIDARG;
    ID3D11Texture2D *texture = world.textures[*index].texture;
    UnmapViewOfFile(index);
    return ID3D11Texture2D_QueryInterface(texture, type, object);
}

/* The writer's key is 0, and the reader's 1. */
static void check_access(const void *texture, UINT64 key)
{
    const shared_texture *shared = find_shared(texture);
    if (shared && (!shared->owner || shared->key != key))
        break_rule("the texture is used only with its mutex, by the side whose turn it is");
}

static void check_drawing(ID3D11RenderTargetView *view)
{
    ID3D11Resource *texture = NULL;
    ID3D11RenderTargetView_GetResource(view, &texture);
    check_access(texture, 0);
    RELEASE(texture);
}

static void WINAPI copy_region(ID3D11DeviceContext *context, ID3D11Resource *to, UINT to_index,
                               UINT x, UINT y, UINT z, ID3D11Resource *from, UINT from_index,
                               const D3D11_BOX *box)
{
    check_access(to, 0);
    check_access(from, 1);
    world.real_context.CopySubresourceRegion(context, to, to_index, x, y, z, from, from_index, box);
}

static void WINAPI clear_target(ID3D11DeviceContext *context, ID3D11RenderTargetView *view,
                                const FLOAT color[4])
{
    check_drawing(view);
    world.real_context.ClearRenderTargetView(context, view, color);
}

static void WINAPI set_targets(ID3D11DeviceContext *context, UINT count,
                               ID3D11RenderTargetView *const *views, ID3D11DepthStencilView *depth)
{
    if (count && views[0])
        check_drawing(views[0]);
    world.real_context.OMSetRenderTargets(context, count, views, depth);
}

/* Exchanges the methods of the device and its context with those kept in `world`. */
static void swap_methods(void)
{
#define SWAP(object, method)                                                                       \
    world.real_##object.method = PATCH_METHOD(world.object, method, world.real_##object.method)
    SWAP(device, CreateTexture2D);
    SWAP(device, OpenSharedResource);
    SWAP(device, OpenSharedResource1);
    SWAP(context, CopySubresourceRegion);
    SWAP(context, ClearRenderTargetView);
    SWAP(context, OMSetRenderTargets);
}

void sharing_double_install(const vw_device *host)
{
    CHECK(!world.device);
    assert_com(QUERY(host->device, ID3D11Device1, &world.device));
    world.context = host_context(host);
    world.real_device = (ID3D11Device1Vtbl){.CreateTexture2D = create_texture,
                                            .OpenSharedResource = open_legacy,
                                            .OpenSharedResource1 = open_nt};
    world.real_context = (ID3D11DeviceContextVtbl){.CopySubresourceRegion = copy_region,
                                                   .ClearRenderTargetView = clear_target,
                                                   .OMSetRenderTargets = set_targets};
    swap_methods();
}

void sharing_double_remove(void)
{
    swap_methods();
    if (world.texture_count)
        (void)PATCH_METHOD(world.textures[0].texture, QueryInterface,
                           world.real_texture.QueryInterface);
    for (size_t i = 0; i < world.party_count; i++)
        if (world.parties[i].references)
            break_rule("every interface is released");
    for (size_t i = 0; i < world.texture_count; i++) {
        uint8_t *still_open = map_index(world.textures[i].section);
        if (still_open && UnmapViewOfFile(still_open))
            break_rule("NT handles are closed");
        if (dxgi_release(world.textures[i].texture))
            break_rule("every texture is released");
    }
    RELEASE(world.device);
    const char *rule = world.broken_rule;
    memset(&world, 0, sizeof world);
    if (rule)
        FAIL("a rule of sharing was broken: %s", rule);
}

void sharing_double_abandon(IDXGIKeyedMutex *mutex)
{
    party *self = mutex_party(mutex);
    CHECK(self->shared->owner == self);
    self->shared->owner = NULL;
    self->shared->abandoned = true;
    self->references--;
}
