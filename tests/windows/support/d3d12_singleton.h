/* Windows has one Direct3D 12 device for each adapter, where Wine makes a new one each time, and
 * takes seconds over it. So under Wine the tests' D3D12CreateDevice() keeps and shares the device.
 */
#ifndef VIDWALL_TEST_D3D12_SINGLETON_H
#define VIDWALL_TEST_D3D12_SINGLETON_H

#include <stdbool.h>

/* As after a removal: there is no device to be had until everyone has released this one. Does
 * nothing on Windows. */
void d3d12_singleton_retire(void);
bool d3d12_singleton_is_retired(void);

bool is_wine(void);

#endif
