/* The handles and file descriptors of a vw_shared_texture. */
#ifndef VIDWALL_OS_SHARED_HANDLES_H
#define VIDWALL_OS_SHARED_HANDLES_H

#include <vidwall/native.h>

/* Gives `to` handles of its own, for vw_shared_texture_close(). */
vw_result os_shared_duplicate(const vw_shared_texture *from, vw_shared_texture *to);

/* Ignores zero and -1, so that closing a zeroed struct leaves standard input alone. */
void os_handle_close(int64_t handle);

/* Two connected sockets. Each is cut once every copy of the other has been closed. */
vw_result os_lifeline_create(int64_t *ours, int64_t *theirs);
bool os_lifeline_is_cut(int64_t lifeline);

/* Adds a reference to a COM object. Does nothing where there are none. */
void os_com_retain(void *object);

#endif
