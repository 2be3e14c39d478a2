/* A host with a Direct3D device of its own, of the version under test. */
#ifndef VIDWALL_TEST_HOST_H
#define VIDWALL_TEST_HOST_H

#include "gpu/dxgi/common.h"
#include "support/wall.h"

#include <d3d11_4.h>
#include <d3d12.h>

#define assert_com(call) test_check_com(call, #call, __FILE__, __LINE__)
void test_check_com(HRESULT code, const char *call, const char *file, int line);

/* These skip the test on other back ends. */
void host_need_direct3d(void);
void host_need(vw_backend backend);

/* Release it with host_destroy(), which checks that nobody else still holds a Direct3D 11 one. */
vw_device host_create(void);
void host_destroy(vw_device *host);

/* A manual wall on the host's device. */
vw_wall_desc host_wall_desc(const vw_device *host, int width, int height);

/* A render target of one colour. On Direct3D 12 it is kept in the state of a pixel shader's
 * resource. */
vw_texture host_texture(const vw_device *host, int width, int height, vw_pixels pixels,
                        vw_color color);

/* Gives the number of references that are left. */
ULONG host_release(const vw_texture *texture);

/* Free it with host_free_image(). */
vw_image host_read(const vw_device *host, const vw_texture *texture);
void host_free_image(vw_image *image);

/* The caller does not release it. */
ID3D11DeviceContext *host_context(const vw_device *host);

/* Replaces a method for every object that shares the table, and gives the old one. */
#define PATCH_METHOD(object, method, replacement)                                                  \
    ((__typeof__((object)->lpVtbl->method))host_patch((void *)&(object)->lpVtbl->method,           \
                                                      (host_method)(replacement)))
typedef void (*host_method)(void);
host_method host_patch(void *slot, host_method replacement);

#endif
