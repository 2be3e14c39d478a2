#include "media/picture.h"

#include "media/decoder.h"
#include "media/formats.h"
#include "media/state.h"

#include <libavutil/avstring.h>
#include <libavutil/mastering_display_metadata.h>
#include <libavutil/pixdesc.h>
#include <math.h>

enum { PQ_PEAK = 10000 };

/* Each of these gives `untagged` where FFmpeg's value says nothing. */

static vw_matrix to_matrix(enum AVColorSpace space, vw_matrix untagged)
{
    switch (space) {
    case AVCOL_SPC_BT470BG:
    case AVCOL_SPC_SMPTE170M:
    case AVCOL_SPC_FCC:
        return VW_MATRIX_BT601;
    case AVCOL_SPC_BT709:
    case AVCOL_SPC_SMPTE240M:
        return VW_MATRIX_BT709;
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return VW_MATRIX_BT2020;
    default:
        return untagged;
    }
}

static vw_range to_range(enum AVColorRange range, vw_range untagged)
{
    if (range == AVCOL_RANGE_UNSPECIFIED)
        return untagged;
    return range == AVCOL_RANGE_JPEG ? VW_RANGE_FULL : VW_RANGE_LIMITED;
}

static vw_transfer to_transfer(enum AVColorTransferCharacteristic transfer, vw_transfer untagged)
{
    if (transfer == AVCOL_TRC_UNSPECIFIED)
        return untagged;
    if (transfer == AVCOL_TRC_SMPTE2084)
        return VW_TRANSFER_PQ;
    return transfer == AVCOL_TRC_ARIB_STD_B67 ? VW_TRANSFER_HLG : VW_TRANSFER_SDR;
}

static vw_primaries to_primaries(enum AVColorPrimaries primaries, vw_primaries untagged)
{
    if (primaries == AVCOL_PRI_BT2020)
        return VW_PRIMARIES_BT2020;
    if (primaries == AVCOL_PRI_SMPTE431 || primaries == AVCOL_PRI_SMPTE432)
        return VW_PRIMARIES_P3;
    return primaries == AVCOL_PRI_BT709 ? VW_PRIMARIES_BT709 : untagged;
}

static vw_siting to_siting(enum AVChromaLocation location, vw_siting untagged)
{
    if (location == AVCHROMA_LOC_UNSPECIFIED)
        return untagged;
    if (location == AVCHROMA_LOC_CENTER)
        return VW_SITING_CENTER;
    return location == AVCHROMA_LOC_TOPLEFT ? VW_SITING_TOP_LEFT : VW_SITING_LEFT;
}

/* The matrix takes the x axis to (m[0], m[1]) and the y axis to (m[3], m[4]). Any mirroring is a
 * flip from left to right followed by a turn. */
static void read_display_matrix(vw_frame *tags, const void *data)
{
    const int32_t *m = data;
    tags->flip_x = (double)m[0] * m[4] < (double)m[1] * m[3];
    const double across = tags->flip_x ? -(double)m[0] : m[0];
    const double down = tags->flip_x ? -(double)m[1] : m[1];
    if (fabs(across) >= fabs(down))
        tags->rotation = across >= 0 ? VW_ROTATE_0 : VW_ROTATE_180;
    else
        tags->rotation = down > 0 ? VW_ROTATE_90 : VW_ROTATE_270;
}

static float believable_peak(double nits)
{
    return nits >= 1 && nits <= PQ_PEAK ? (float)nits : 0;
}

static void read_mastering(vw_frame *tags, const void *data)
{
    const AVMasteringDisplayMetadata *display = data;
    if (display->has_luminance)
        tags->mastering_peak = believable_peak(av_q2d(display->max_luminance));
}

static void read_light_level(vw_frame *tags, const void *data)
{
    tags->content_peak = believable_peak(((const AVContentLightMetadata *)data)->MaxCLL);
}

static const struct {
    enum AVPacketSideDataType of_stream;
    enum AVFrameSideDataType of_frame;
    size_t bytes;
    void (*read)(vw_frame *tags, const void *data);
} side_data[] = {
    {AV_PKT_DATA_DISPLAYMATRIX, AV_FRAME_DATA_DISPLAYMATRIX, 9 * sizeof(int32_t),
     read_display_matrix},
    {AV_PKT_DATA_MASTERING_DISPLAY_METADATA, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
     sizeof(AVMasteringDisplayMetadata), read_mastering},
    {AV_PKT_DATA_CONTENT_LIGHT_LEVEL, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL,
     sizeof(AVContentLightMetadata), read_light_level},
};

void picture_read_stream(picture_source *source, const AVStream *stream)
{
    const AVCodecParameters *codec = stream->codecpar;
    source->tags = (vw_frame){.aspect_width = stream->sample_aspect_ratio.num,
                              .aspect_height = stream->sample_aspect_ratio.den,
                              .matrix = to_matrix(codec->color_space, VW_MATRIX_AUTO),
                              .range = to_range(codec->color_range, VW_RANGE_AUTO),
                              .siting = to_siting(codec->chroma_location, VW_SITING_LEFT),
                              .transfer = to_transfer(codec->color_trc, VW_TRANSFER_SDR),
                              .primaries = to_primaries(codec->color_primaries, VW_PRIMARIES_AUTO)};
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
    const AVPacketSideData *entries = codec->coded_side_data;
    const int count = codec->nb_coded_side_data;
#else
    const AVPacketSideData *entries = stream->side_data;
    const int count = stream->nb_side_data;
#endif
    for (int entry = 0; entry < count; entry++)
        for (size_t i = 0; i < COUNT_OF(side_data); i++)
            if (entries[entry].type == side_data[i].of_stream &&
                entries[entry].size >= side_data[i].bytes)
                side_data[i].read(&source->tags, entries[entry].data);
}

void picture_read_frame(picture_source *source, const AVFrame *frame)
{
    for (size_t i = 0; i < COUNT_OF(side_data); i++) {
        const AVFrameSideData *entry = av_frame_get_side_data(frame, side_data[i].of_frame);
        if (entry && entry->size >= side_data[i].bytes)
            side_data[i].read(&source->tags, entry->data);
    }
}

vw_scan picture_scan(const AVFrame *frame)
{
#ifdef AV_FRAME_FLAG_INTERLACED
    const bool interlaced = frame->flags & AV_FRAME_FLAG_INTERLACED;
    const bool top_first = frame->flags & AV_FRAME_FLAG_TOP_FIELD_FIRST;
#else
    const bool interlaced = frame->interlaced_frame;
    const bool top_first = frame->top_field_first;
#endif
    if (!interlaced)
        return VW_SCAN_PROGRESSIVE;
    return top_first ? VW_SCAN_TOP_FIELD_FIRST : VW_SCAN_BOTTOM_FIELD_FIRST;
}

static void describe_shape(const AVFrame *from, vw_frame *frame)
{
    frame->width = from->width;
    frame->height = from->height;
    frame->crop = (vw_rect){(int32_t)from->crop_left, (int32_t)from->crop_top,
                            from->width - (int32_t)(from->crop_left + from->crop_right),
                            from->height - (int32_t)(from->crop_top + from->crop_bottom)};
    frame->scan = picture_scan(from);
    /* The container's pixel aspect wins, as that is where people correct it. */
    if (frame->aspect_width <= 0 || frame->aspect_height <= 0) {
        frame->aspect_width = MAX(from->sample_aspect_ratio.num, 0);
        frame->aspect_height = MAX(from->sample_aspect_ratio.den, 0);
    }
}

static void describe_color(const AVFrame *from, const vw_media_desc *desc, vw_frame *frame)
{
    frame->transfer = to_transfer(from->color_trc, frame->transfer);
    frame->primaries = to_primaries(from->color_primaries, frame->primaries);
    frame->siting = to_siting(from->chroma_location, frame->siting);
    if (convert_is_rgb(from->format)) {
        frame->range = VW_RANGE_FULL;
        return;
    }
    const bool jpeg = av_strstart(av_get_pix_fmt_name(from->format), "yuvj", NULL);
    const vw_range range = jpeg ? VW_RANGE_FULL : to_range(from->color_range, frame->range);
    frame->range = desc->range ? desc->range : range;
    frame->matrix = desc->matrix ? desc->matrix : to_matrix(from->colorspace, frame->matrix);
}

static vw_result queue_frame(picture_source *source, vw_media *media, const AVFrame *from,
                             vw_frame *frame)
{
    const vw_format raw = media->desc.raw_format;
    frame->format = raw ? raw : format_from_ffmpeg(from->format);
    if (frame->format == VW_FORMAT_NONE) {
        vw_buffer *converted = NULL;
        vw_result result =
            convert_frame(&source->converter, media->stream, from, frame, &converted);
        if (result == VW_OK)
            result = vw_stream_commit(media->stream, frame, converted);
        vw_buffer_release(converted);
        return result;
    }
    for (int i = 0; i < MIN(av_pix_fmt_count_planes(from->format), VW_MAX_PLANES); i++) {
        frame->planes[i] = from->data[i];
        frame->pitches[i] = from->linesize[i];
    }
    vw_buffer *buffer = decoder_buffer_of(from);
    return buffer ? vw_stream_commit(media->stream, frame, buffer)
                  : vw_stream_push(media->stream, frame);
}

static vw_result queue_hardware_frame(picture_source *source, vw_media *media, const AVFrame *from,
                                      vw_frame *frame)
{
    AVFrame *downloaded = NULL;
    vw_result result = hardware_give(&source->hardware, media, from, frame, &downloaded);
    if (downloaded)
        result = queue_frame(source, media, downloaded, frame);
    av_frame_free(&downloaded);
    return result;
}

static void note_picture(vw_media *media, const vw_frame *frame, bool hardware)
{
    double width = frame->crop.width;
    if (frame->aspect_width && frame->aspect_height)
        width = round(width * frame->aspect_width / frame->aspect_height);
    const int32_t size[2] = {(int32_t)CLAMP(width, 1, INT32_MAX), frame->crop.height};
    const bool turned = frame->rotation == VW_ROTATE_90 || frame->rotation == VW_ROTATE_270;
    media_lock(media);
    media->status.hardware = hardware;
    media->status.display_width = size[turned];
    media->status.display_height = size[!turned];
    media_unlock(media);
}

vw_result picture_give(picture_source *source, vw_media *media, const AVFrame *frame, vw_time pts)
{
    vw_frame described = source->tags;
    described.pts = pts;
    describe_shape(frame, &described);
    describe_color(frame, &media->desc, &described);
    if (!media_enter(media))
        return os_fail(VW_ERROR_CLOSED, "it is closed");
    const bool hardware = frame->hw_frames_ctx;
    const vw_result result =
        (hardware ? queue_hardware_frame : queue_frame)(source, media, frame, &described);
    media_leave(media);
    if (result == VW_OK)
        note_picture(media, &described, hardware);
    return result;
}

void picture_close(picture_source *source)
{
    convert_close(&source->converter);
    hardware_close(&source->hardware);
}
