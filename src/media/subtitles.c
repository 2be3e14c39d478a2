#include "media/subtitles.h"

#include "media/decoder.h"
#include "media/input.h"
#include "media/state.h"
#include "media/url.h"

#include <libavutil/avstring.h>
#include <string.h>

enum { MOST_CUES = 200000, FIELDS_BEFORE_TEXT = 8 };

static const vw_time default_duration = 5 * VW_SECOND;

/* Follows the \p tags in a block of markup, which turn text into the outline of a shape. */
static bool is_drawing_after(const char *block, const char *end, bool drawing)
{
    for (const char *at = block; at + 2 < end; at++)
        if (at[0] == '\\' && at[1] == 'p' && av_isdigit(at[2]))
            drawing = at[2] != '0';
    return drawing;
}

/* FFmpeg gives every kind of text as an ASS event. Braces without a tag are a comment only where
 * the subtitles were written as ASS. */
static void strip_markup(const char *event, bool has_comments, char text[SUBTITLE_BYTES])
{
    for (int commas = 0; *event && commas < FIELDS_BEFORE_TEXT; event++)
        commas += *event == ',';
    char plain[SUBTITLE_BYTES + 1];
    size_t length = 0;
    bool drawing = false;
    for (const char *at = event; *at && length < SUBTITLE_BYTES; at++) {
        const char *end = *at == '{' && (has_comments || at[1] == '\\') ? strchr(at, '}') : NULL;
        char character = *at;
        if (end) {
            drawing = is_drawing_after(at, end, drawing);
            at = end;
            continue;
        }
        if (character == '\\' && at[1] && strchr("Nnh{}\\", at[1])) {
            character = *++at;
            if (character == 'N' || character == 'n')
                character = '\n';
            else if (character == 'h')
                character = ' ';
        }
        if (!drawing && character != '\r')
            plain[length++] = character;
    }
    while (length && av_isspace(plain[length - 1]))
        length--;
    plain[length] = '\0';
    text_copy(text, SUBTITLE_BYTES, plain);
}

/* False if there is no memory. */
static bool add_cue(subtitles *track, vw_time start, vw_time end, const char *text)
{
    size_t place = track->cues.count;
    while (place && track->cues.items[place - 1].start > start)
        place--;
    for (size_t i = place; i && track->cues.items[i - 1].start == start; i--)
        if (strcmp(track->cues.items[i - 1].text, text) == 0)
            return true;
    if (!text[0] || track->cues.count >= MOST_CUES)
        return true;
    const cue added = {start, end, os_copy_text(text)};
    if (!added.text || !ARRAY_PUSH(track->cues, added)) {
        os_free(added.text);
        return false;
    }
    cue *slot = &track->cues.items[place];
    memmove(slot + 1, slot, (track->cues.count - 1 - place) * sizeof *slot);
    *slot = added;
    return true;
}

void subtitles_decode(subtitles *track, vw_media *media, const AVPacket *packet)
{
    AVSubtitle decoded;
    int got = 0;
    if (avcodec_decode_subtitle2(track->decoder, &decoded, &got, (AVPacket *)packet) < 0)
        media_note_damage(media, "some of its subtitles are damaged, or not in UTF-8");
    if (!got)
        return;
    const enum AVCodecID codec = track->decoder->codec_id;
    const vw_time duration = packet->duration ? packet->duration : default_duration;
    for (unsigned i = 0; i < decoded.num_rects && packet->pts != VW_NO_TIME; i++) {
        char text[SUBTITLE_BYTES];
        if (!decoded.rects[i]->ass)
            continue;
        strip_markup(decoded.rects[i]->ass, codec == AV_CODEC_ID_ASS || codec == AV_CODEC_ID_SSA,
                     text);
        if (!add_cue(track, packet->pts, packet->pts + duration, text))
            media->lost_data = true;
    }
    avsubtitle_free(&decoded);
}

AVStream *subtitles_find_stream(const AVFormatContext *format)
{
    AVStream *best = NULL;
    for (unsigned i = format->nb_streams; i-- > 0;) {
        AVStream *stream = format->streams[i];
        const AVCodecDescriptor *about = avcodec_descriptor_get(stream->codecpar->codec_id);
        const bool outranked =
            best && (best->disposition & ~stream->disposition & AV_DISPOSITION_DEFAULT);
        if (about && (about->props & AV_CODEC_PROP_TEXT_SUB) && !outranked)
            best = stream;
    }
    return best;
}

static vw_result read_all(subtitles *track, vw_media *media, input *source)
{
    TRY(input_open(source));
    const AVStream *stream = subtitles_find_stream(source->format);
    if (!stream)
        return os_fail(VW_ERROR_DATA, "it has no text subtitles");
    TRY(decoder_open(stream, &track->decoder));
    AVPacket *packet = av_packet_alloc();
    if (!packet)
        return os_out_of_memory();
    while (input_read(source, packet) >= 0) {
        if (packet->stream_index == stream->index)
            subtitles_decode(track, media, packet);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    avcodec_free_context(&track->decoder);
    return VW_OK;
}

static vw_result load_file(subtitles *track, vw_media *media, const char *path,
                           AVIOInterruptCB interrupt)
{
    vw_media_desc desc = media->desc;
    desc.raw_format = VW_FORMAT_NONE;
    input source = {.location = path, .desc = &desc, .interrupt = interrupt};
    const vw_result result = read_all(track, media, &source);
    input_close(&source);
    if (result == VW_ERROR_NOT_FOUND && !desc.subtitle_file)
        return result;

    char *kept = os_copy_text(path);
    if (!kept)
        return VW_ERROR_MEMORY;
    media_lock(media);
    media->subtitle_file = kept;
    media_unlock(media);
    track->from_file = result == VW_OK;
    char shown[VW_MEDIA_TEXT_BYTES];
    vw_media_redact(path, shown, sizeof shown);
    return result == VW_OK ? VW_OK : os_fail(result, "subtitles %s: %s", shown, vw_last_error());
}

vw_result subtitles_load(subtitles *track, vw_media *media, AVIOInterruptCB interrupt)
{
    static const char *const extensions[] = {"srt", "ass", "ssa", "vtt"};
    const char *video = media->desc.input;
    if (media->desc.subtitle_file)
        return load_file(track, media, media->desc.subtitle_file, interrupt);
    if (url_is_url(video) || strcmp(video, "-") == 0)
        return VW_OK;

    const char *dot = strrchr(av_basename(video), '.');
    const int stem = (int)(dot ? (size_t)(dot - video) : strlen(video));
    vw_result result = VW_ERROR_NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(extensions) && result == VW_ERROR_NOT_FOUND; i++) {
        char *path = av_asprintf("%.*s.%s", stem, video, extensions[i]);
        result = path ? load_file(track, media, path, interrupt) : os_out_of_memory();
        av_free(path);
    }
    if (result == VW_ERROR_MEMORY)
        return result;
    /* Nobody asked for this file, so it does not keep the video from playing. */
    if (result != VW_OK && result != VW_ERROR_NOT_FOUND)
        media_note_damage(media, "%s", vw_last_error());
    return VW_OK;
}

void subtitles_at(const subtitles *track, vw_time time, char text[SUBTITLE_BYTES])
{
    text[0] = '\0';
    for (size_t i = 0; i < track->cues.count && track->cues.items[i].start <= time; i++) {
        const cue *line = &track->cues.items[i];
        const size_t length = strlen(text);
        if (time < line->end && length + strlen(line->text) + (length > 0) < SUBTITLE_BYTES)
            av_strlcatf(text, SUBTITLE_BYTES, "%s%s", length ? "\n" : "", line->text);
    }
}

void subtitles_close(subtitles *track)
{
    avcodec_free_context(&track->decoder);
    ARRAY_EACH (line, track->cues)
        os_free(line->text);
    ARRAY_FREE(track->cues);
}
