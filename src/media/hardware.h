/* Decoding on the GPU. Frames stay there where the wall can take them as they are, and are
 * downloaded where it cannot. */
#ifndef VIDWALL_MEDIA_HARDWARE_H
#define VIDWALL_MEDIA_HARDWARE_H

#include <libavcodec/avcodec.h>
#include <vidwall/media.h>
#include <vidwall/wall.h>

/* Zeroed is ready. */
typedef struct hardware_output {
    AVBufferPool *buffers; /* on the wall's device, where the API needs them */
    size_t buffer_bytes;
    bool must_download;
    bool failed;
    bool watching;           /* the decoder is on the GPU, or may be on the wall's next device */
    uint64_t device_changes; /* of the wall, when the decoder was opened */
} hardware_output;

/* Before the decoder is opened. False leaves it in software; FFmpeg also falls back by itself when
 * the device refuses a stream. */
bool hardware_attach(hardware_output *output, vw_media *media, AVCodecContext *decoder);

typedef enum hardware_news {
    HARDWARE_WELL,
    HARDWARE_PICTURES_LOST, /* with the wall's device; the decoder goes on */
    HARDWARE_OUTDATED       /* close `output`, and open another decoder */
} hardware_news;

/* Tells of each change once. */
hardware_news hardware_check(hardware_output *output, vw_media *media,
                             const AVCodecContext *decoder);

/* For a decoder with a device, which is outdated from then on. FFmpeg's errors do not tell a
 * failing GPU from a damaged stream, so it is for software to find out which it was. */
void hardware_give_up(hardware_output *output, vw_media *media, const char *why);

/* Between media_enter() and media_leave(). Queues `from` as `frame` describes it, or else gives it
 * in `downloaded`, or else drops it because the decoder is outdated. */
vw_result hardware_give(hardware_output *output, vw_media *media, const AVFrame *from,
                        const vw_frame *frame, AVFrame **downloaded);

void hardware_close(hardware_output *output);

/* Each system has one API whose frames a wall can take: hardware_cuda.c or hardware_d3d11.c. */

extern const enum AVHWDeviceType direct_type, download_type;

/* NULL unless the wall's device can take that API's frames. */
AVBufferRef *direct_open_device(vw_wall *wall);

/* Whether that device is still good after the wall has lost its own. */
bool direct_survives(const AVBufferRef *device);

/* VW_ERROR_DEVICE_LOST is for the wall's device, and VW_ERROR_IO for the decoder's. */
vw_result direct_lend(hardware_output *output, vw_media *media, const AVFrame *from,
                      vw_frame frame);

#endif
