/* Results, time, geometry and limits, and the rules that every function follows.
 *
 * Errors. A function that returns vw_result changes nothing when it fails, and vw_last_error() then
 * names the cause. Any of them may return VW_ERROR_ARGUMENT or VW_ERROR_MEMORY; each lists its
 * other errors.
 *
 * Ownership. Structs, strings and arrays that you pass in are copied before the call returns,
 * unless the function says otherwise. Strings are UTF-8.
 *
 * Threads. "Any thread" means that calls may overlap, on the same object too. No call on an object
 * may start once its destroy function has been called.
 *
 * Structs. A field left at zero takes its default. Structs marked "fixed" never change. The others
 * grow at the end, so the inline functions pass their size to an exported twin named *_sized. */
#ifndef VIDWALL_BASE_H
#define VIDWALL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(VW_BUILDING)
#define VW_API __declspec(dllexport)
#elif defined(_WIN32)
#define VW_API
#else
#define VW_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define VW_BEGIN_DECLARATIONS extern "C" {
#define VW_END_DECLARATIONS }
#else
#define VW_BEGIN_DECLARATIONS
#define VW_END_DECLARATIONS
#endif

VW_BEGIN_DECLARATIONS

#define VW_VERSION_MAJOR 0
#define VW_VERSION_MINOR 1
#define VW_VERSION_PATCH 0

/* Requests past these limits fail at once with VW_ERROR_LIMIT. */
#define VW_MAX_SIZE 16384                      /* width or height of a frame, image or target */
#define VW_MAX_FRAME_BYTES (127 * 1024 * 1024) /* enough for 7680x4320 in RGB32 */
#define VW_MAX_STREAMS 1024                    /* on one wall */
#define VW_MAX_TILES 4096                      /* on one wall */
#define VW_MAX_OVERLAYS 8192                   /* on one wall */
#define VW_MAX_MARKS 1024                      /* on one frame, and on one stream */
#define VW_MAX_POINTS 4096                     /* in one mark or path */
#define VW_MAX_TEXT_BYTES 16384                /* in one text */
#define VW_MAX_QUEUE 256                       /* frames waiting in one stream */

typedef enum vw_result {
    VW_OK = 0,
    VW_ERROR_ARGUMENT,     /* a field or argument is wrong; the message names it */
    VW_ERROR_LIMIT,        /* past one of the VW_MAX_ limits, or one of the device's */
    VW_ERROR_MEMORY,       /* out of memory on the CPU or the GPU */
    VW_ERROR_UNSUPPORTED,  /* this build, back end or device cannot do it */
    VW_ERROR_STATE,        /* not possible at this moment; the message says why */
    VW_ERROR_NOT_FOUND,    /* no such tile, overlay, adapter or file */
    VW_ERROR_TIMEOUT,      /* the wait ran out, or the other side of a shared texture holds it */
    VW_ERROR_CLOSED,       /* the stream was closed */
    VW_ERROR_DEVICE_LOST,  /* the GPU is gone for now; the wall is rebuilding */
    VW_ERROR_SURFACE_LOST, /* the window cannot be drawn to */
    VW_ERROR_PEER_GONE,    /* the other side of a shared texture died */
    VW_ERROR_IO,           /* a file or connection could not be read or written */
    VW_ERROR_DATA          /* a file's content cannot be decoded */
} vw_result;

/* Nanoseconds. */
typedef int64_t vw_time;
#define VW_MILLISECOND INT64_C(1000000)
#define VW_SECOND INT64_C(1000000000)
#define VW_NO_TIME INT64_MIN
#define VW_FOREVER INT64_MAX

/* Names a tile or an overlay on its wall. Never zero, and not reused. */
typedef uint64_t vw_id;

typedef struct vw_wall vw_wall;
typedef struct vw_stream vw_stream;

/* Fixed. In every coordinate system x grows to the right and y downwards, and pixel (0, 0) covers
 * the square from (0, 0) to (1, 1). */
typedef struct vw_point {
    float x, y;
} vw_point;

/* Fixed. Whole pixels. */
typedef struct vw_rect {
    int32_t x, y, width, height;
} vw_rect;

/* Fixed. */
typedef struct vw_area {
    float x, y, width, height;
} vw_area;

/* Fixed. sRGB with straight alpha; an alpha of 255 is opaque. */
typedef struct vw_color {
    uint8_t r, g, b, a;
} vw_color;

typedef enum vw_unit {
    VW_UNIT_PIXELS = 0,
    VW_UNIT_FRACTION /* 0 to 1 across the width and across the height */
} vw_unit;

typedef enum vw_log_level {
    VW_LOG_ERROR = 0,
    VW_LOG_WARNING,
    VW_LOG_INFO,
    VW_LOG_DEBUG
} vw_log_level;

/* May run on any thread, and must not call the library. The message lasts until it returns. */
typedef void (*vw_log_fn)(void *user, vw_log_level level, const char *message);

/* Why the calling thread's last failed call failed. The library owns the text, which lasts until
 * this thread's next call into it. Any thread. */
VW_API const char *vw_last_error(void);

/* For libraries built on this one: sets the calling thread's vw_last_error() and returns `result`.
 * Any thread. */
VW_API vw_result vw_set_last_error(vw_result result, const char *message);

/* The version of the library in use, such as "0.1.0". Static text. Any thread. */
VW_API const char *vw_version(void);

/* The monotonic time by which the built-in render thread draws. Any thread. */
VW_API vw_time vw_now(void);

VW_END_DECLARATIONS

#endif
