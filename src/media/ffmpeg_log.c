#include "media/ffmpeg_log.h"

#include "media/state.h"
#include "media/url.h"

#include <libavutil/log.h>
#include <stdio.h>
#include <string.h>

static _Thread_local vw_media *owner;
static _Thread_local char first_error[160];
static _Thread_local bool has_error;

static void write_line(void *context, int level, const char *format, va_list arguments)
    __attribute__((format(__printf__, 3, 0)));

static void write_line(void *context, int level, const char *format, va_list arguments)
{
    level &= 0xFF; /* above that is a colour */
    /* The levels below these quote requests, with their Authorization headers. */
    if (!owner || level > (owner->desc.log ? AV_LOG_INFO : AV_LOG_ERROR))
        return;
    char raw[4 * OS_MESSAGE_BYTES];
    char line[OS_MESSAGE_BYTES];
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    url_blot_secrets(owner->desc.input, raw);
    url_blot_secrets(owner->desc.substream, raw);
    vw_media_redact(raw, line, sizeof line);
    /* Some of it is a server's own text, which must not steer a terminal. */
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    for (size_t end = strlen(line); end && strchr(" .", line[end - 1]); end--)
        line[end - 1] = '\0';
    if (!line[0])
        return;

    if (level <= AV_LOG_ERROR && !has_error) {
        text_copy(first_error, sizeof first_error, line);
        has_error = true;
    }
    const AVClass *class = context ? *(const AVClass **)context : NULL;
    const char *source = class && class->item_name ? class->item_name(context) : "ffmpeg";
    /* Routine on joining a stream or seeking; what matters reaches the host through the state. */
    media_log(owner, level <= AV_LOG_ERROR ? VW_LOG_INFO : VW_LOG_DEBUG, "[%s] %s", source, line);
}

void ffmpeg_log_install(void)
{
    static bool installed;
    static os_mutex lock;
    os_lock(&lock);
    if (!installed)
        av_log_set_callback(write_line);
    installed = true;
    os_unlock(&lock);
}

void ffmpeg_log_adopt_thread(vw_media *media)
{
    owner = media;
}

const char *ffmpeg_log_take_error(void)
{
    const bool had_error = has_error;
    has_error = false;
    return had_error ? first_error : NULL;
}
