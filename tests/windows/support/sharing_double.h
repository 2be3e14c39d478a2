/* Gives one Direct3D 11 device shared handles and keyed mutexes that keep Windows' rules strictly,
 * for systems that lack them or fake them. Opening a handle gives the same texture with another
 * party's view of its mutex, so walls on that one device stand for separate devices. One thread. */
#ifndef VIDWALL_TEST_SHARING_DOUBLE_H
#define VIDWALL_TEST_SHARING_DOUBLE_H

#include "windows/support/host.h"

void sharing_double_install(const vw_device *host);

/* Fails the test if a rule was broken, or a mutex or an NT handle is still held. */
void sharing_double_remove(void);

/* As when the process that holds the mutex dies. Also releases the reference. */
void sharing_double_abandon(IDXGIKeyedMutex *mutex);

#endif
