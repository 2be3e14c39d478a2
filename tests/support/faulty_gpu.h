/* The real back end, behind a wrapper that counts its objects and fails on command; and a window
 * that exists only in memory. Link with the options in faulty_gpu.cmake. Any thread. */
#ifndef VIDWALL_TEST_FAULTY_GPU_H
#define VIDWALL_TEST_FAULTY_GPU_H

#include "os/window.h"
#include "support/test.h"

#define FAULTY_GPU_NAME "Removable GPU"

/* Back to a healthy GPU and a shown window of 64x36 at 60 Hz. */
void faulty_reset(void);

/* The `nth` call from now that can fail does, with `error`. VW_ERROR_DEVICE_LOST also kills the
 * device, as does any failure of a submission. */
void faulty_fail_call(int nth, vw_result error);
/* Whether that has happened; if not, it no longer will. */
bool faulty_disarm(void);

/* Every device made so far is dead. */
void faulty_kill_devices(void);
/* The back end lists a discrete adapter, which can be pulled out, and the real one as software. */
void faulty_set_adapters(bool gpu_present, bool software_present);
void faulty_share_one_device(void);
/* Larger device buffers are out of memory. Zero lifts the limit. */
void faulty_limit_buffers(size_t bytes);

int faulty_live_objects(void);
int faulty_live_devices(void);
/* Calls to list the adapters, with which every attempt to make a device starts. */
int faulty_attempts(void);

vw_window faulty_window(void);
os_window_state faulty_window_state(void);
void faulty_set_window_state(os_window_state window);
int faulty_presents(void);
/* The last picture presented. Free it with vw_image_free(). */
vw_image faulty_screen(void);

#endif
