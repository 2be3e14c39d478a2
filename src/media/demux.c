#include "media/demux.h"

#include "media/decoder.h"
#include "media/ffmpeg_log.h"
#include "media/state.h"

#include <libavutil/avstring.h>
#include <string.h>

enum { QUEUE_BYTES = 48 << 20, PACKET_OVERHEAD = 1024, MOST_ERRORS_IN_A_ROW = 64 };

static const vw_time longest_step_back = VW_SECOND / 2;
static const vw_time longest_step_on = 10 * VW_SECOND;
static const vw_time tolerated_shortfall = VW_SECOND / 2;
/* Sound decoders need to start a little early. */
static const vw_time sound_run_up = 200 * VW_MILLISECOND;

static int is_stopped(void *media)
{
    return ((vw_media *)media)->stopped;
}

static AVPacket *take_first(track *from)
{
    AVPacket *packet = from->packets.items[0];
    ARRAY_REMOVE(from->packets, 0);
    from->bytes -= (size_t)packet->size + PACKET_OVERHEAD;
    return packet;
}

static void drop_first(track *from)
{
    AVPacket *packet = take_first(from);
    av_packet_free(&packet);
}

static void drop_all(track *from)
{
    ARRAY_EACH (packet, from->packets)
        av_packet_free(packet);
    from->packets.count = from->bytes = 0;
}

static void forget_place(demux *file)
{
    drop_all(&file->video);
    file->video.next = file->sound.next = file->reached = VW_NO_TIME;
    file->video.offset = file->sound.offset = 0;
    file->ended = file->vigilant = false;
}

static vw_result choose_streams(demux *file)
{
    AVFormatContext *format = file->source.format;
    /* FFmpeg would make a film of any text. */
    if (av_match_name(format->iformat->name, "tty,bin,xbin,adf,idf"))
        return os_fail(VW_ERROR_DATA, "cannot be decoded: it is in no known format");
    /* What it cannot learn here, the decoder finds out or reports. */
    if (!file->raw_frame_bytes)
        (void)input_probe(&file->source);

    file->video.stream = input_find_stream(&file->source, AVMEDIA_TYPE_VIDEO, -1);
    if (!file->video.stream)
        return os_fail(VW_ERROR_DATA, "it has no video");
    file->sound.stream =
        input_find_stream(&file->source, AVMEDIA_TYPE_AUDIO, file->video.stream->index);
    file->text = file->subtitles.from_file ? NULL : subtitles_find_stream(format);
    if (file->text && !file->subtitles.decoder &&
        decoder_open(file->text, &file->subtitles.decoder) != VW_OK)
        file->text = NULL;
    for (unsigned i = 0; i < format->nb_streams; i++) {
        AVStream *stream = format->streams[i];
        if (stream != file->video.stream && stream != file->sound.stream && stream != file->text)
            stream->discard = AVDISCARD_ALL;
    }
    return VW_OK;
}

vw_result demux_rewind(demux *file)
{
    /* The one way that reaches the very first packet in every format. */
    forget_place(file);
    file->video.stream = file->sound.stream = NULL;
    file->text = NULL;
    TRY(input_open(&file->source));
    return choose_streams(file);
}

/* Some writers give every frame the same timestamp. */
static bool is_stuck_in_time(demux *file)
{
    enum { PROOF = 3 };
    const track *video = &file->video;
    while (!file->raw_frame_bytes && input_is_seekable(&file->source) &&
           video->packets.count < PROOF && demux_read_towards(file, VW_FOREVER)) {
    }
    size_t alike = 0;
    for (size_t i = 0; i < video->packets.count; i++)
        alike += video->packets.items[i]->pts != VW_NO_TIME &&
                 video->packets.items[i]->pts == video->packets.items[0]->pts;
    return alike == PROOF;
}

vw_result demux_open(demux *file, vw_media *media)
{
    const vw_media_desc *desc = &media->desc;
    file->media = media;
    file->source = (input){.location = desc->input, .desc = desc, .interrupt = {is_stopped, media}};
    if (desc->raw_format)
        TRY(vw_format_frame_bytes(desc->raw_format, desc->raw_width, desc->raw_height,
                                  &file->raw_frame_bytes));
    TRY(input_open(&file->source));
    TRY(subtitles_load(&file->subtitles, media, file->source.interrupt));
    forget_place(file);
    TRY(choose_streams(file));
    file->untimed =
        (file->source.format->iformat->flags & AVFMT_NOTIMESTAMPS) || is_stuck_in_time(file);
    return VW_OK;
}

void demux_close(demux *file)
{
    drop_all(&file->video);
    drop_all(&file->sound);
    ARRAY_FREE(file->video.packets);
    ARRAY_FREE(file->sound.packets);
    subtitles_close(&file->subtitles);
    input_close(&file->source);
}

bool demux_seek(demux *file, vw_time time)
{
    AVFormatContext *format = file->source.format;
    const AVStream *video = file->video.stream;
    if (file->has_jumps || file->untimed)
        return false;
    int64_t place = av_rescale_q_rnd(time, NANOSECONDS, video->time_base, AV_ROUND_DOWN);
    int flags = AVSEEK_FLAG_BACKWARD;
    if (file->raw_frame_bytes) { /* FFmpeg would read its way there */
        const int64_t bytes = (int64_t)file->raw_frame_bytes;
        place = MIN(place, avio_size(format->pb) / bytes - 1) * bytes;
        flags = AVSEEK_FLAG_BYTE;
    }
    forget_place(file);
    return av_seek_frame(format, video->index, place, flags) >= 0;
}

static void report(demux *file, const char *what, vw_time time, const char *detail)
{
    const double seconds = time == VW_NO_TIME ? 0 : (double)(time - file->origin) / VW_SECOND;
    media_note_damage(file->media, "%s at %.1f s%s%s", what, MAX(seconds, 0), detail ? ": " : "",
                      detail ? detail : "");
}

void demux_note_damage(demux *file, vw_time time, const char *detail)
{
    if (file->vigilant)
        report(file, "damaged", time, detail);
}

static void note_read_trouble(demux *file, const char *detail)
{
    const AVIOContext *bytes = file->source.format->pb;
    if (bytes && bytes->eof_reached && !bytes->error)
        report(file, "truncated", file->reached, detail);
    else
        demux_note_damage(file, file->reached, detail);
}

void demux_check_end(demux *file, vw_time time)
{
    const AVFormatContext *format = file->source.format;
    const AVStream *video = file->video.stream;
    const vw_time stated = input_time(video->duration, video->time_base);
    if (format->duration_estimation_method == AVFMT_DURATION_FROM_STREAM && stated != VW_NO_TIME &&
        !(video->disposition & AV_DISPOSITION_ATTACHED_PIC) &&
        MAX(time, time - file->origin) + tolerated_shortfall < stated)
        report(file, "truncated", time, "it should be longer");
    /* This reader drops part of a frame without a word. */
    else if (strcmp(format->iformat->name, "yuv4mpegpipe") == 0 &&
             avio_tell(format->pb) > file->last_video_end)
        report(file, "truncated", time, "its last frame is incomplete");
}

static bool is_jump(vw_time step)
{
    return step < -longest_step_back || step > longest_step_on;
}

/* Broadcast formats may restart their timestamps anywhere, as when files are joined. */
static void follow_times(demux *file, track *own, const track *other, AVPacket *packet)
{
    const vw_time time = packet->dts != VW_NO_TIME ? packet->dts : packet->pts;
    if (time == VW_NO_TIME)
        return;
    if ((file->source.format->iformat->flags & AVFMT_TS_DISCONT) && own->next != VW_NO_TIME &&
        is_jump(time + own->offset - own->next)) {
        own->offset = is_jump(time + other->offset - own->next) ? own->next - time : other->offset;
        file->has_jumps = true;
    }
    packet->pts += packet->pts != VW_NO_TIME ? own->offset : 0;
    packet->dts += packet->dts != VW_NO_TIME ? own->offset : 0;
    own->next = time + own->offset + packet->duration;
    file->reached = MAX(file->reached, time + own->offset);
}

static bool keep(demux *file, track *into, AVPacket *packet)
{
    if (!ARRAY_PUSH(into->packets, packet)) {
        file->media->lost_data = true;
        return false;
    }
    into->bytes += (size_t)packet->size + PACKET_OVERHEAD;
    return true;
}

static bool keep_sound(demux *file, AVPacket *packet)
{
    if (packet->pts == VW_NO_TIME)
        packet->pts = packet->dts = file->sound.next;
    else
        follow_times(file, &file->sound, &file->video, packet);
    if (packet->pts == VW_NO_TIME)
        return false;
    file->sound.next = packet->pts + packet->duration;
    packet->dts = packet->pts += file->shift;
    return keep(file, &file->sound, packet);
}

/* True if a queue took the packet. */
static bool sort_packet(demux *file, AVPacket *packet)
{
    const AVStream *stream = file->source.format->streams[packet->stream_index];
    if (stream == file->text)
        subtitles_decode(&file->subtitles, file->media, packet);
    if (stream == file->sound.stream)
        return keep_sound(file, packet);
    if (stream != file->video.stream)
        return false;
    follow_times(file, &file->video, &file->sound, packet);
    file->last_video_end = packet->pos + packet->size;
    if ((size_t)packet->size >= file->raw_frame_bytes)
        return keep(file, &file->video, packet);
    report(file, "truncated", packet->pts, "its last frame is incomplete");
    return false;
}

static int read_past_errors(demux *file, AVPacket *packet)
{
    int error = 0;
    for (int tries = 0; tries < MOST_ERRORS_IN_A_ROW && !file->media->stopped; tries++) {
        error = input_read(&file->source, packet);
        const char *logged = ffmpeg_log_take_error();
        if (error >= 0 && (packet->flags & AV_PKT_FLAG_CORRUPT) && !file->raw_frame_bytes)
            note_read_trouble(file, "a packet is incomplete");
        else if (error >= 0 && logged)
            demux_note_damage(file, file->reached, logged);
        else if (logged || (error < 0 && error != AVERROR_EOF && error != AVERROR(EAGAIN)))
            note_read_trouble(file, logged ? logged : av_err2str(error));
        if (error != AVERROR_INVALIDDATA && error != AVERROR(EAGAIN))
            return error;
    }
    return AVERROR_EOF;
}

static void read_packet(demux *file)
{
    AVPacket *packet = av_packet_alloc();
    if (!packet)
        file->media->lost_data = true;
    file->ended = !packet || read_past_errors(file, packet) < 0;
    if (file->ended || !sort_packet(file, packet))
        av_packet_free(&packet);
}

bool demux_read_towards(demux *file, vw_time time)
{
    if (file->ended || file->reached >= time || file->video.bytes >= QUEUE_BYTES ||
        file->sound.bytes >= QUEUE_BYTES)
        return false;
    read_packet(file);
    return true;
}

AVPacket *demux_take_video(demux *file)
{
    while (!file->video.packets.count && demux_read_towards(file, VW_FOREVER)) {
    }
    return file->video.packets.count ? take_first(&file->video) : NULL;
}

void demux_forget_sound(demux *file, vw_time before)
{
    while (file->sound.packets.count) {
        const AVPacket *first = file->sound.packets.items[0];
        if (first->pts + first->duration + sound_run_up >= before)
            break;
        drop_first(&file->sound);
        file->sound_played -= file->sound_played > 0;
    }
}

void demux_set_origin(demux *file, vw_time origin)
{
    const vw_time change = file->origin - origin;
    file->origin = origin;
    file->shift += change;
    ARRAY_EACH (packet, file->sound.packets)
        (*packet)->dts = (*packet)->pts += change;
}
