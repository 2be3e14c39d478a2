#include "media/input.h"

#include "media/ffmpeg_log.h"
#include "media/formats.h"
#include "media/standard_input.h"
#include "media/url.h"
#include "os/log.h"

#include <libavutil/avstring.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <stdio.h>
#include <string.h>

_Static_assert(VW_NO_TIME == AV_NOPTS_VALUE, "a missing time passes between the two as it is");

enum { NETWORK_TIMEOUT_MICROSECONDS = 15 * 1000 * 1000, CAMERA_PROBE_MICROSECONDS = 500 * 1000 };

vw_result input_fail(input *source, int error)
{
    const char *logged = ffmpeg_log_take_error();
    source->refused = error == AVERROR_HTTP_UNAUTHORIZED || error == AVERROR_HTTP_FORBIDDEN;
    if (source->refused)
        return os_fail(VW_ERROR_IO, "the user name or password was refused");
    switch (error) {
    case AVERROR(ENOMEM):
        return os_out_of_memory();
    case AVERROR(ENOENT):
        return os_fail(VW_ERROR_NOT_FOUND, "no such file");
    case AVERROR(EISDIR):
        return os_fail(VW_ERROR_IO, "it is a folder");
    case AVERROR_HTTP_NOT_FOUND:
        return os_fail(VW_ERROR_NOT_FOUND, "the server has no such stream");
    case AVERROR_PROTOCOL_NOT_FOUND:
        return os_fail(VW_ERROR_UNSUPPORTED, "this FFmpeg lacks the URL's protocol");
    case AVERROR_EXIT:
    case AVERROR(ETIMEDOUT):
        return os_fail(VW_ERROR_IO, "no answer");
    case AVERROR(ECONNREFUSED):
        return os_fail(VW_ERROR_IO, "the connection was refused");
    default:
        break;
    }
    const bool bad_data = error == AVERROR_INVALIDDATA || error == AVERROR_EOF ||
                          error == AVERROR(EINVAL) || error == AVERROR_PATCHWELCOME;
    if (source->local && (bad_data || !source->local->error))
        return os_fail(VW_ERROR_DATA, "cannot be decoded: %s",
                       logged ? logged : "it is in no known format, or cut short");
    if (error == AVERROR_EOF || error == AVERROR(EPIPE) || error == AVERROR(ECONNRESET))
        return os_fail(VW_ERROR_IO, "the connection was closed");
    return os_fail(bad_data ? VW_ERROR_DATA : VW_ERROR_IO, "%s",
                   logged ? logged : av_err2str(error));
}

/* Up to FFmpeg 7.1 the RTSP reader opens TLS without passing any option on, and the OpenSSL back
 * end takes a certificate made out to any host. */
static bool can_verify(const char *url)
{
    if (strstr(avformat_configuration(), "--enable-openssl") &&
        AV_VERSION_MAJOR(avformat_version()) < 62)
        return false;
    if (!url_has_scheme(url, "rtsp,rtsps"))
        return true;
    const AVInputFormat *rtsp = av_find_input_format("rtsp");
    const AVClass *options = rtsp ? rtsp->priv_class : NULL;
    return options && av_opt_find((void *)&options, "tls_verify", NULL, 0, AV_OPT_SEARCH_FAKE_OBJ);
}

static int set_tls_options(const input *source, AVDictionary **options)
{
    const int error = av_dict_set_int(options, "tls_verify", !source->desc->insecure, 0);
    return error < 0 ? error
                     : av_dict_set(options, "ca_file", source->desc->trusted_certificates, 0);
}

/* Playlists open their segments without the TLS options that they were opened with. */
static int open_verified(AVFormatContext *format, AVIOContext **bytes, const char *url, int flags,
                         AVDictionary **options)
{
    const input *source = format->opaque;
    AVDictionary *own = NULL;
    options = options ? options : &own;
    int error = set_tls_options(source, options);
    if (error >= 0)
        error = source->open_nested(format, bytes, url, flags, options);
    av_dict_free(&own);
    return error;
}

static int set_network_options(const input *source, AVDictionary **options)
{
    av_dict_set(options, "rtsp_flags", "prefer_tcp", 0);
    if (source->desc->kind == VW_MEDIA_CAMERA) {
        av_dict_set_int(options, "analyzeduration", CAMERA_PROBE_MICROSECONDS, 0);
        av_dict_set(options, "allowed_media_types", "video+audio", 0);
    } else {
        av_dict_set_int(options, "rw_timeout", NETWORK_TIMEOUT_MICROSECONDS, 0);
    }
    /* Or a redirection would lead to TLS that nobody checks. */
    if (!source->desc->insecure && !can_verify(source->location) &&
        av_dict_set(options, "protocol_blacklist", "tls", 0) < 0)
        return AVERROR(ENOMEM);
    return set_tls_options(source, options);
}

static void set_raw_options(const vw_media_desc *desc, AVDictionary **options)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%dx%d", desc->raw_width, desc->raw_height);
    av_dict_set(options, "video_size", text, 0);
    const AVRational rate = av_d2q(desc->raw_rate != 0 ? desc->raw_rate : 25, 1001000);
    (void)snprintf(text, sizeof text, "%d/%d", rate.num, rate.den);
    av_dict_set(options, "framerate", text, 0);
    av_dict_set(options, "pixel_format", av_get_pix_fmt_name(format_to_ffmpeg(desc->raw_format)),
                0);
}

/* Kept open from lap to lap, so that a file that is moved or deleted plays on. */
static vw_result open_local(input *source, const char *url)
{
    int64_t error = 0;
    if (source->local) {
        error = avio_seek(source->local, 0, SEEK_SET);
    } else if (strcmp(source->location, "-") == 0) {
        source->local = standard_input_open(&source->interrupt);
        error = source->local ? 0 : AVERROR(ENOMEM);
    } else {
        error = avio_open2(&source->local, url, AVIO_FLAG_READ, &source->interrupt, NULL);
    }
    if (error < 0)
        return input_fail(source, (int)error);

    (void)avio_r8(source->local);
    if (source->local->error)
        return input_fail(source, source->local->error);
    if (source->local->eof_reached)
        return os_fail(VW_ERROR_DATA, "it is empty");
    error = avio_seek(source->local, 0, SEEK_SET);
    return error < 0 ? input_fail(source, (int)error) : VW_OK;
}

static vw_result read_header(input *source, const char *url)
{
    AVFormatContext *format = avformat_alloc_context();
    if (!format)
        return os_out_of_memory();
    format->pb = source->local;
    format->interrupt_callback = source->interrupt;
    format->opaque = source;
    source->open_nested = format->io_open;
    format->io_open = open_verified;

    AVDictionary *options = NULL;
    /* The first keeps "%d" in a picture's name from meaning a series; the second keeps a playlist
     * on disk off the network. */
    av_dict_set(&options, "pattern_type", "none", 0);
    int error = source->local ? av_dict_set(&options, "protocol_whitelist", "file,crypto,data", 0)
                              : set_network_options(source, &options);
    const bool raw = source->desc->raw_format != VW_FORMAT_NONE;
    if (raw)
        set_raw_options(source->desc, &options);
    if (error >= 0)
        error = avformat_open_input(&format, url, raw ? av_find_input_format("rawvideo") : NULL,
                                    &options);
    av_dict_free(&options);
    if (error < 0) {
        avformat_free_context(format);
        return input_fail(source, error);
    }
    source->format = format;
    return VW_OK;
}

vw_result input_open(input *source)
{
    avformat_close_input(&source->format);
    (void)ffmpeg_log_take_error();
    source->refused = false;
    const char *location = source->location;
    if (url_has_scheme(location, "rtsps,https,rtmps,rtmpts,tls") && !source->desc->insecure &&
        !can_verify(location))
        return os_fail(VW_ERROR_UNSUPPORTED,
                       "FFmpeg %s cannot verify this server's TLS certificate; \"insecure\" "
                       "connects without checking it",
                       av_version_info());

    const bool is_url = url_is_url(location);
    char *url = av_asprintf("%s%s", is_url ? "" : "file:", location);
    if (!url)
        return os_out_of_memory();
    for (char *at = url; *at != ':'; at++)
        *at = (char)av_tolower(*at);
    vw_result result = url_has_scheme(url, "file") || !is_url ? open_local(source, url) : VW_OK;
    if (result == VW_OK)
        result = read_header(source, url);
    av_free(url);
    return result;
}

void input_close(input *source)
{
    avformat_close_input(&source->format);
    if (source->local && strcmp(source->location, "-") == 0)
        standard_input_close(&source->local);
    else
        avio_closep(&source->local);
}

bool input_exists(const char *path)
{
    char *url = av_asprintf("file:%s", path);
    const bool exists = url && avio_check(url, 0) >= 0;
    av_free(url);
    return exists;
}

bool input_is_seekable(const input *source)
{
    const AVFormatContext *format = source->format;
    if (format->pb && (format->pb->seekable & AVIO_SEEKABLE_NORMAL))
        return true;
    return !source->local && format->duration > 0 &&
           av_match_name(format->iformat->name, "hls,dash,rtsp");
}

int input_probe(input *source)
{
    const unsigned count = source->format->nb_streams;
    AVDictionary **options = av_calloc(count, sizeof(AVDictionary *));
    if (!options)
        return AVERROR(ENOMEM);
    /* Probing decodes into FFmpeg's own memory, so pictures well past 8K are left to the decoder,
     * which knows the limit. */
    for (unsigned i = 0; i < count; i++)
        (void)av_dict_set_int(&options[i], "max_pixels", VW_MAX_FRAME_BYTES / 3, 0);
    const int error = avformat_find_stream_info(source->format, options);
    for (unsigned i = 0; i < count; i++)
        av_dict_free(&options[i]);
    av_free((void *)options);
    return error;
}

AVStream *input_find_stream(const input *source, enum AVMediaType type, int video)
{
    const AVFormatContext *format = source->format;
    const int best = av_find_best_stream(source->format, type, -1, video, NULL, 0);
    if (best >= 0)
        return format->streams[best];
    /* FFmpeg passes over sound whose rate it has yet to learn. */
    for (unsigned i = 0; i < format->nb_streams; i++)
        if (format->streams[i]->codecpar->codec_type == type)
            return format->streams[i];
    return NULL;
}

vw_time input_time(int64_t ticks, AVRational time_base)
{
    const vw_time limit = INT64_C(1) << 61; /* past the present, counted from 1970 */
    const vw_time time =
        ticks == AV_NOPTS_VALUE ? VW_NO_TIME : av_rescale_q(ticks, time_base, NANOSECONDS);
    return time > -limit && time < limit ? time : VW_NO_TIME;
}

int input_read(input *source, AVPacket *packet)
{
    (void)ffmpeg_log_take_error();
    const int error = av_read_frame(source->format, packet);
    if (error < 0)
        return error;
    const AVRational time_base = source->format->streams[packet->stream_index]->time_base;
    packet->pts = input_time(packet->pts, time_base);
    packet->dts = input_time(packet->dts, time_base);
    packet->duration = av_clip64(input_time(packet->duration, time_base), 0, 86400 * VW_SECOND);
    return 0;
}

void input_describe(const input *source, AVStream *video, const AVStream *sound,
                    vw_media_status *status)
{
    const AVRational rate = video->avg_frame_rate.num
                                ? video->avg_frame_rate
                                : av_guess_frame_rate(source->format, video, NULL);
    status->frame_rate = rate.den ? av_q2d(rate) : 0;
    if (source->desc->raw_format)
        status->frame_rate = av_q2d(av_inv_q(video->time_base));
    status->has_sound = sound != NULL;
    text_copy(status->codec, sizeof status->codec, avcodec_get_name(video->codecpar->codec_id));
}
