#include "media/formats.h"

#include "os/memory.h"

/* The first match counts, in either direction. */
static const struct {
    enum AVPixelFormat theirs;
    vw_format ours;
} pairs[] = {
    {AV_PIX_FMT_YUV420P, VW_FORMAT_I420},        {AV_PIX_FMT_YUV420P, VW_FORMAT_YV12},
    {AV_PIX_FMT_YUV422P, VW_FORMAT_I422},        {AV_PIX_FMT_YUV444P, VW_FORMAT_I444},
    {AV_PIX_FMT_YUVJ420P, VW_FORMAT_I420},       {AV_PIX_FMT_YUVJ422P, VW_FORMAT_I422},
    {AV_PIX_FMT_YUVJ444P, VW_FORMAT_I444},       {AV_PIX_FMT_YUVA420P, VW_FORMAT_I420},
    {AV_PIX_FMT_YUVA422P, VW_FORMAT_I422},       {AV_PIX_FMT_YUVA444P, VW_FORMAT_I444},
    {AV_PIX_FMT_NV12, VW_FORMAT_NV12},           {AV_PIX_FMT_NV21, VW_FORMAT_NV21},
    {AV_PIX_FMT_YUYV422, VW_FORMAT_YUY2},        {AV_PIX_FMT_UYVY422, VW_FORMAT_UYVY},
    {AV_PIX_FMT_GRAY8, VW_FORMAT_GREY},          {AV_PIX_FMT_P010LE, VW_FORMAT_P010},
    {AV_PIX_FMT_YUV420P10LE, VW_FORMAT_I420_10}, {AV_PIX_FMT_YUV422P10LE, VW_FORMAT_I422_10},
    {AV_PIX_FMT_YUV444P10LE, VW_FORMAT_I444_10}, {AV_PIX_FMT_YUV420P12LE, VW_FORMAT_I420_12},
    {AV_PIX_FMT_YUV422P12LE, VW_FORMAT_I422_12}, {AV_PIX_FMT_YUV444P12LE, VW_FORMAT_I444_12},
    {AV_PIX_FMT_BGR24, VW_FORMAT_RGB24},         {AV_PIX_FMT_RGB24, VW_FORMAT_RGB},
    {AV_PIX_FMT_BGR0, VW_FORMAT_RGB32},          {AV_PIX_FMT_BGRA, VW_FORMAT_RGB32},
    {AV_PIX_FMT_RGB0, VW_FORMAT_RGBX},           {AV_PIX_FMT_RGBA, VW_FORMAT_RGBX},
    {AV_PIX_FMT_RGB555LE, VW_FORMAT_RGB555},     {AV_PIX_FMT_RGB565LE, VW_FORMAT_RGB565},
    {AV_PIX_FMT_BGR555LE, VW_FORMAT_BGR555},     {AV_PIX_FMT_BGR565LE, VW_FORMAT_BGR565},
};

vw_format format_from_ffmpeg(enum AVPixelFormat format)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].theirs == format)
            return pairs[i].ours;
    return VW_FORMAT_NONE;
}

enum AVPixelFormat format_to_ffmpeg(vw_format format)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].ours == format)
            return pairs[i].theirs;
    return AV_PIX_FMT_NONE;
}
