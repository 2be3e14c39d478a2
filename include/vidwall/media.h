/* libvidwall-media: plays a file or a camera into a stream, with its sound and subtitles.
 *
 *     vw_media_open(wall, &(vw_media_desc){.input = "rtsp://door/main"}, &media);
 *
 * The rules of base.h hold here too. Positions count from the start of a file, whatever its first
 * timestamp is. No name, message or log line holds a URL's password or token. The first open takes
 * over FFmpeg's log callback, which is one for the whole process. Media play by vw_now(), so draw a
 * manual wall at those times unless they are paused.
 *
 * A hardware decoder takes turns with the wall at its device. So do not open, wait for or close a
 * media from a wall's hook, log or release callback, which run in the wall's turn. */
#ifndef VIDWALL_MEDIA_H
#define VIDWALL_MEDIA_H

#include <vidwall/base.h>
#include <vidwall/frame.h>
#include <vidwall/stream.h>

VW_BEGIN_DECLARATIONS

#define VW_MEDIA_MIN_SPEED 0.01
#define VW_MEDIA_MAX_SPEED 100.0
#define VW_MEDIA_MAX_VOLUME 2.0
#define VW_MEDIA_TEXT_BYTES 512 /* of the texts in vw_media_status, with their ending zero */

typedef struct vw_media vw_media;

typedef enum vw_media_kind {
    VW_MEDIA_AUTO = 0, /* as vw_media_kind_of() says */
    VW_MEDIA_FILE,     /* has a start and an end, and plays every frame by a clock */
    VW_MEDIA_CAMERA    /* live: shows the newest frames, and reconnects for ever */
} vw_media_kind;

typedef enum vw_media_state {
    VW_MEDIA_OPENING = 0,  /* no picture yet, and nothing has gone wrong */
    VW_MEDIA_PLAYING,      /* or paused */
    VW_MEDIA_ENDED,        /* a file: its last picture stays, and a seek plays on */
    VW_MEDIA_FROZEN,       /* a camera that is connected but sends no pictures */
    VW_MEDIA_RECONNECTING, /* a camera that is missing, lost or refused, and will be tried again */
    VW_MEDIA_FAILED        /* for good, or stopped */
} vw_media_state;

typedef enum vw_sound {
    VW_SOUND_AUTO = 0, /* on for a file, off for a camera */
    VW_SOUND_ON,
    VW_SOUND_OFF
} vw_sound;

typedef enum vw_hwdec {
    VW_HWDEC_AUTO = 0, /* on the wall's GPU where the codec, the device and its capacity allow */
    VW_HWDEC_OFF
} vw_hwdec;

/* Which of a camera's two URLs plays. */
typedef enum vw_feed {
    VW_FEED_AUTO = 0, /* the substream, unless the tile would enlarge it by more than a quarter */
    VW_FEED_MAIN,
    VW_FEED_SUBSTREAM
} vw_feed;

typedef enum vw_media_event_kind {
    VW_MEDIA_EVENT_STATE = 0, /* the state or its message has changed; `text` is the message */
    VW_MEDIA_EVENT_SUBTITLE,  /* `text` is the subtitle from now on; empty for none */
    VW_MEDIA_EVENT_CLOSED     /* always the last call of either callback: `user` may be freed */
} vw_media_event_kind;

/* The library owns it, and it lasts until the callback returns. */
typedef struct vw_media_event {
    vw_media_event_kind kind;
    vw_media_state state;
    vw_result result; /* as vw_media_status.error */
    const char *text; /* never NULL */
    vw_media *media;  /* for VW_MEDIA_EVENT_CLOSED, for comparing only */
} vw_media_event;

/* Runs on any thread, one event at a time, perhaps before vw_media_open() returns; the media waits
 * for it. It may call any function, and close the media; vw_media_wait() does not wait there. After
 * a failed open no event has come, and none will. */
typedef void (*vw_media_event_fn)(void *user, const vw_media_event *event);

typedef struct vw_media_desc {
    /* A URL if it starts with a scheme and "://", standard input if it is "-", and else a path, in
     * which no character is special. */
    const char *input;
    const char *name;  /* for the status. Default: the file's name, or the URL without secrets */
    void *stream_user; /* as vw_stream_desc.user */
    vw_media_kind kind;
    vw_matrix matrix; /* of YUV pictures. Default: as tagged */
    vw_range range;   /* of YUV and grey pictures. Default: as tagged */
    vw_sound sound;
    vw_hwdec hwdec;
    bool no_tile;  /* Default: the stream gets a tile in the wall's grid */
    bool insecure; /* accept any TLS certificate */
    /* A PEM file of the certificates to trust. Default: the system's */
    const char *trusted_certificates;

    /* Files. */
    vw_format raw_format; /* headerless frames without padding. Default: the file says */
    int32_t raw_width, raw_height;
    double raw_rate;     /* frames a second. Default: 25 */
    bool hide_subtitles; /* from the tile; events and vw_media_get_subtitle() still have them */
    bool no_wait;        /* open in the background like a camera, and report failure as a state */
    bool loop;
    bool paused;
    vw_time start; /* the position to open at, as for vw_media_seek() */
    /* Another file. The two, and all that are in step with it, then share one position, pause,
     * speed and loop, which this one takes over in place of the three fields above. They last as
     * long as the longest, and the others hold their last picture. To start together, open the
     * first one paused. */
    vw_media *in_step_with;
    /* Default: the .srt, .ass, .ssa or .vtt file of the same name beside it, or else its own text
     * subtitles */
    const char *subtitle_file;

    /* Cameras. */
    const char *substream; /* the URL of a smaller picture of the same view */
    vw_time max_latency;   /* as in vw_stream_desc. Default: 200 ms */
    vw_time frozen_after;  /* this long without a picture is frozen. Default: 2 s */
    bool hide_status;      /* Default: the tile is dimmed and says what is wrong */

    vw_log_fn log; /* FFmpeg's lines too. Default: silence */
    vw_media_event_fn on_event;
    void *user; /* for the two callbacks */
} vw_media_desc;

typedef struct vw_media_status {
    vw_media_kind kind;
    vw_media_state state;
    vw_time since; /* vw_now() when the state last changed */
    /* What is wrong, or VW_OK. A damaged or truncated file plays on with VW_ERROR_DATA here. */
    vw_result error;
    char name[VW_MEDIA_TEXT_BYTES];
    /* For people: the state in words, and its cause; empty while all is well. It names a file; for
     * a camera it is short enough for the tile, and does not. */
    char message[VW_MEDIA_TEXT_BYTES];
    char codec[32];
    /* Of the picture last decoded, as in vw_stream_stats; zero before the first. */
    int32_t display_width, display_height;
    double frame_rate; /* as the source states it; zero if unknown */
    vw_time position;  /* a file's; during a seek, its target */
    vw_time duration;  /* the longest of the files in step; zero if unknown */
    bool seekable;     /* backwards too */
    bool seeking;
    bool paused;
    bool loop;
    double speed;
    double volume;
    bool muted;
    bool sound;     /* as chosen with vw_media_set_sound() */
    bool has_sound; /* the source has a sound track */
    bool audible;   /* a device is open for it */
    bool has_subtitles;
    bool subtitles_hidden;
    bool on_substream;
    bool hardware;          /* the last picture was decoded on the GPU */
    uint64_t reconnects;    /* times that the picture came back on a new connection after a loss */
    uint64_t decode_errors; /* damaged packets and pictures */
    uint64_t skipped;       /* frames that were too late to be given to the stream */
} vw_media_status;

VW_API vw_result vw_media_open_sized(vw_wall *wall, const vw_media_desc *desc, size_t desc_size,
                                     vw_media **media);
VW_API vw_result vw_media_get_status_sized(vw_media *media, vw_media_status *status,
                                           size_t status_size);

/* A camera for a URL, except that an HTTP one ending in the likes of .mp4, .mkv or .m3u8 is a file.
 * Any thread. */
VW_API vw_media_kind vw_media_kind_of(const char *input);

/* Copies `input`, cut to `size` bytes with its ending zero, without a URL's user name and password
 * and with "***" for the values of parameters such as password= and token=. Other text is
 * copied with that done to the URLs in it. Any thread. */
VW_API void vw_media_redact(const char *input, char *text, size_t size);

/* Makes a stream on `wall` and plays into it. For a camera it returns at once, and troubles show in
 * its state. For a file it waits as vw_media_wait() does, so `paused` and `start`, then one
 * vw_wall_draw() at any time, give exactly the picture and subtitle of that position. The caller
 * owns the media, and closes it before destroying the wall. Errors: VW_ERROR_NOT_FOUND,
 * VW_ERROR_IO, VW_ERROR_DATA, VW_ERROR_LIMIT, VW_ERROR_UNSUPPORTED. Any thread. */
static inline vw_result vw_media_open(vw_wall *wall, const vw_media_desc *desc, vw_media **media)
{
    return vw_media_open_sized(wall, desc, sizeof *desc, media);
}

/* Stops for good, without waiting; the picture stays. The state becomes VW_MEDIA_FAILED with
 * VW_ERROR_CLOSED, and its event follows from the media's thread, unless it has already failed or
 * is closed first. Stop many before closing them, and they wind down together. NULL is ignored. Any
 * thread. */
VW_API void vw_media_stop(vw_media *media);

/* Stops, and destroys the stream with its tiles. A read or a callback that is stuck on another
 * thread is waited for half a second at most, so where that can happen free `user` on
 * VW_MEDIA_EVENT_CLOSED. A hardware decoder gets ten seconds to wind down. NULL is ignored. Any
 * thread, and the media's own event callback. */
VW_API void vw_media_close(vw_media *media);

/* Waits until the wall's next draw will have the picture: a camera's first, or that of a file's
 * opening or last seek or step, with its subtitle sized for the tile as it is now. Errors:
 * VW_ERROR_TIMEOUT, VW_ERROR_CLOSED, and while the state is VW_MEDIA_FAILED or
 * VW_MEDIA_RECONNECTING, its error. Any thread. */
VW_API vw_result vw_media_wait(vw_media *media, vw_time timeout);

/* For tiles, marks and statistics. The media owns it, and alone gives it frames and sets its clock.
 * Any thread. */
VW_API vw_stream *vw_media_stream(vw_media *media);

/* Any thread. */
static inline vw_result vw_media_get_status(vw_media *media, vw_media_status *status)
{
    return vw_media_get_status_sized(media, status, sizeof *status);
}

/* The tile of the media's wall that carries its subtitles and status, and whose size picks the
 * feed; 0 for none. At first it is the stream's own. Any thread. */
VW_API vw_result vw_media_set_tile(vw_media *media, vw_id tile);

/* Playback. These work on any thread, never wait, and act on all the files in step. All but
 * vw_media_set_paused() give VW_ERROR_UNSUPPORTED for a camera. */

/* A paused camera holds its picture, and resumes live. */
VW_API vw_result vw_media_set_paused(vw_media *media, bool paused);

/* Goes to exactly the picture that is due at `position`. Before the start is the start; past the
 * end is the last picture, or wraps when looping. A pipe can only be read onwards.
 * Errors: VW_ERROR_UNSUPPORTED. */
VW_API vw_result vw_media_seek(vw_media *media, vw_time position);

/* Pauses, and goes that many of this file's frames on, or back if negative, stopping at either end.
 * Errors: VW_ERROR_UNSUPPORTED. */
VW_API vw_result vw_media_step(vw_media *media, int32_t frames);

/* 1 is normal. Sound keeps its pitch from a quarter to four times that, and is silent beyond. */
VW_API vw_result vw_media_set_speed(vw_media *media, double speed);

VW_API vw_result vw_media_set_loop(vw_media *media, bool loop);

/* Sound. These work on any thread. Having no sound track or no device is no failure. */

/* Chooses whether this one's sound plays; several at once are mixed by the system. One that is off
 * holds no device and decodes no sound. */
VW_API vw_result vw_media_set_sound(vw_media *media, bool on);

/* Scales the samples; 1 at first. */
VW_API vw_result vw_media_set_volume(vw_media *media, double volume);

VW_API vw_result vw_media_set_muted(vw_media *media, bool muted);

/* Subtitles. These work on any thread. */

VW_API vw_result vw_media_hide_subtitles(vw_media *media, bool hidden);

/* The subtitle file in use, given or found, or NULL. The media owns the text. */
VW_API const char *vw_media_subtitle_file(vw_media *media);

/* Copies the subtitle of this moment, as plain text cut to `size` bytes with its ending zero; empty
 * for none. */
VW_API vw_result vw_media_get_subtitle(vw_media *media, char *text, size_t size);

/* The one feed plays until the other has a picture. Without a substream it changes nothing.
 * Any thread. */
VW_API vw_result vw_media_set_feed(vw_media *media, vw_feed choice);

VW_END_DECLARATIONS

#endif
