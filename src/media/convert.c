#include "media/convert.h"

#include "media/formats.h"
#include "os/log.h"

#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

bool convert_is_rgb(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *about = av_pix_fmt_desc_get(format);
    return (about->flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) ||
           about->comp[0].depth == 1 || format == AV_PIX_FMT_XYZ12LE ||
           format == AV_PIX_FMT_XYZ12BE;
}

static vw_format nearest_format(enum AVPixelFormat format)
{
    static const vw_format planar[3][3] = {{VW_FORMAT_I444, VW_FORMAT_I444_10, VW_FORMAT_I444_12},
                                           {VW_FORMAT_I422, VW_FORMAT_I422_10, VW_FORMAT_I422_12},
                                           {VW_FORMAT_I420, VW_FORMAT_I420_10, VW_FORMAT_I420_12}};
    const AVPixFmtDescriptor *about = av_pix_fmt_desc_get(format);
    const int depth = about->comp[0].depth;
    if (convert_is_rgb(format))
        return depth > 8 ? VW_FORMAT_I444_12 : VW_FORMAT_RGB32;
    const int halved_axes = about->log2_chroma_w ? 1 + (about->log2_chroma_h > 0) : 0;
    return planar[halved_axes][(depth > 8) + (depth > 10)];
}

static vw_result prepare(converter *tool, const AVFrame *from, vw_format to)
{
    if (tool->scaler && tool->format == from->format && tool->width == from->width &&
        tool->height == from->height)
        return VW_OK;
    convert_close(tool);
    const int flags = SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;
    *tool = (converter){sws_getContext(from->width, from->height, from->format, from->width,
                                       from->height, format_to_ffmpeg(to), flags, NULL, NULL, NULL),
                        from->format, from->width, from->height};
    if (!tool->scaler)
        return os_fail(VW_ERROR_UNSUPPORTED, "its pixel format, %s, cannot be converted",
                       av_get_pix_fmt_name(from->format));
    /* The same range on both sides leaves code values as they are, for the GPU to interpret. */
    const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
    (void)sws_setColorspaceDetails(tool->scaler, matrix, 1, matrix, 1, 0, 1 << 16, 1 << 16);
    return VW_OK;
}

vw_result convert_frame(converter *tool, vw_stream *stream, const AVFrame *from, vw_frame *frame,
                        vw_buffer **buffer)
{
    vw_frame memory = {
        .format = nearest_format(from->format), .width = from->width, .height = from->height};
    TRY(prepare(tool, from, memory.format));
    TRY(vw_stream_acquire(stream, &memory, buffer));

    uint8_t *planes[4] = {0};
    int pitches[4] = {0};
    for (int i = 0; i < VW_MAX_PLANES; i++) {
        frame->planes[i] = planes[i] = memory.planes[i];
        frame->pitches[i] = pitches[i] = memory.pitches[i];
    }
    frame->format = memory.format;
    if (convert_is_rgb(from->format) && memory.format != VW_FORMAT_RGB32) {
        frame->matrix = VW_MATRIX_BT709;
        frame->range = VW_RANGE_FULL;
    }
    const int error = sws_scale(tool->scaler, (const uint8_t *const *)from->data, from->linesize, 0,
                                from->height, planes, pitches);
    return error < 0 ? os_fail(VW_ERROR_DATA, "cannot be converted: %s", av_err2str(error)) : VW_OK;
}

void convert_close(converter *tool)
{
    sws_freeContext(tool->scaler);
    tool->scaler = NULL;
}
