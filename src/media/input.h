/* Opens a path, standard input or a URL with FFmpeg, safely, and puts its errors into words.
 * Errors give the cause alone; the caller names the input. */
#ifndef VIDWALL_MEDIA_INPUT_H
#define VIDWALL_MEDIA_INPUT_H

#include <libavformat/avformat.h>
#include <vidwall/media.h>

#define NANOSECONDS ((AVRational){1, (int)VW_SECOND})

/* The caller sets the first three. It must not move while it is open. */
typedef struct input {
    const char *location;
    const vw_media_desc *desc;
    AVIOInterruptCB interrupt;

    AVFormatContext *format;
    AVIOContext *local; /* of a path or standard input */
    bool refused;       /* the server turned down the user name or password */
    int (*open_nested)(AVFormatContext *, AVIOContext **, const char *, int, AVDictionary **);
} input;

/* Reads the header alone. VW_ERROR_UNSUPPORTED means that trying again is of no use. On an open
 * input it starts again from the first byte. Close it after a failure too. */
vw_result input_open(input *source);
void input_close(input *source);

bool input_exists(const char *path);
bool input_is_seekable(const input *source);

/* Reads and decodes a little, to learn about the streams. Gives FFmpeg's error code. */
int input_probe(input *source);

/* The best stream of that type which belongs with `video` (or -1), or NULL. */
AVStream *input_find_stream(const input *source, enum AVMediaType type, int video);

/* Reads a packet with its times in nanoseconds. Gives FFmpeg's error code. */
int input_read(input *source, AVPacket *packet);

/* Nanoseconds, or VW_NO_TIME for none or one beyond belief. */
vw_time input_time(int64_t ticks, AVRational time_base);

/* Sets the error from FFmpeg's code and log. */
vw_result input_fail(input *source, int error);

/* Sets the media's codec, rate and so on. `sound` may be NULL. Needs the media's lock. */
void input_describe(const input *source, AVStream *video, const AVStream *sound,
                    vw_media_status *status);

#endif
