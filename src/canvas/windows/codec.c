/* PNG and JPEG, by WIC. */
#include "canvas/ending.h"
#include "canvas/image_check.h"
#include "canvas/pixels.h"
#include "canvas/windows/com.h"
#include "os/log.h"
#include "os/memory.h"

#include <string.h>

const vw_pixels codec_png_pixels = VW_PIXELS_BGRA;

typedef struct decoding {
    IWICStream *stream;
    IWICBitmapDecoder *decoder;
    IWICBitmapFrameDecode *frame;
    IWICBitmapSource *bgra;
    UINT width, height;
    vw_image stored;
} decoding;

typedef struct encoding {
    IStream *stream;
    IWICBitmapEncoder *encoder;
    IWICBitmapFrameEncode *frame;
    HGLOBAL memory;
    STATSTG written;
} encoding;

/* Codecs may create objects through COM. A thread that has it already, of either kind, will do. */
static bool start_com(void)
{
    return SUCCEEDED(CoInitializeEx(NULL, COINIT_MULTITHREADED));
}

static HRESULT read_header(decoding *job, codec_kind kind, const char *path)
{
    IWICImagingFactory *wic = NULL;
    COM_TRY(com_get_wic(&wic));
    COM_TRY(IWICImagingFactory_CreateStream(wic, &job->stream));
    wchar_t *name = com_widen(path);
    const HRESULT opened =
        name ? IWICStream_InitializeFromFilename(job->stream, name, GENERIC_READ) : E_OUTOFMEMORY;
    os_free(name);
    COM_TRY(opened);
    COM_TRY(IWICImagingFactory_CreateDecoder(
        wic, kind == CODEC_PNG ? &GUID_ContainerFormatPng : &GUID_ContainerFormatJpeg,
        &GUID_VendorMicrosoft, &job->decoder));
    COM_TRY(IWICBitmapDecoder_Initialize(job->decoder, (IStream *)job->stream,
                                         WICDecodeMetadataCacheOnDemand));
    COM_TRY(IWICBitmapDecoder_GetFrame(job->decoder, 0, &job->frame));
    return IWICBitmapFrameDecode_GetSize(job->frame, &job->width, &job->height);
}

static HRESULT read_pixels(decoding *job)
{
    const vw_image *image = &job->stored;
    COM_TRY(WICConvertBitmapSource(&GUID_WICPixelFormat32bppBGRA, (IWICBitmapSource *)job->frame,
                                   &job->bgra));
    return IWICBitmapSource_CopyPixels(job->bgra, NULL, image->pitch, image->pitch * image->height,
                                       image->data);
}

/* Exif's number, from 1 (upright) to 8. */
static int read_orientation(IWICBitmapFrameDecode *frame)
{
    IWICMetadataQueryReader *reader = NULL;
    PROPVARIANT value = {0};
    if (SUCCEEDED(IWICBitmapFrameDecode_GetMetadataQueryReader(frame, &reader)))
        IWICMetadataQueryReader_GetMetadataByName(reader, L"/app1/ifd/{ushort=274}", &value);
    const int orientation = value.vt == VT_UI2 ? value.uiVal : 1;
    PropVariantClear(&value);
    com_release(reader);
    return orientation;
}

/* WIC opens the file again, by name. */
static vw_result check_ending(codec_kind kind, FILE *file, const char *path)
{
    ending end = {.kind = kind, .path = path};
    uint8_t bytes[ENDING_READ_BYTES];
    for (size_t count = 1; count && !end.reached;)
        TRY(ending_read(&end, file, bytes, &count));
    return ending_require(&end);
}

static vw_result decode(decoding *job, codec_kind kind, const char *path, vw_image *image)
{
    TRY(com_result(read_header(job, kind, path), VW_ERROR_DATA, "decode", path));
    TRY(image_check_size(path, job->width, job->height));
    job->stored = (vw_image){.width = (int32_t)job->width,
                             .height = (int32_t)job->height,
                             .pixels = VW_PIXELS_BGRA,
                             .straight_alpha = true};
    TRY(pixels_allocate(&job->stored));
    TRY(com_result(read_pixels(job), VW_ERROR_DATA, "decode", path));
    return pixels_copy_upright(&job->stored, read_orientation(job->frame), image);
}

vw_result codec_decode(codec_kind kind, FILE *file, const char *path, vw_image *image)
{
    TRY(check_ending(kind, file, path));
    const bool started = start_com();
    decoding job = {0};
    const vw_result result = decode(&job, kind, path, image);
    vw_image_free(&job.stored);
    com_release(job.bgra);
    com_release(job.frame);
    com_release(job.decoder);
    com_release(job.stream);
    if (started)
        CoUninitialize();
    return result;
}

static HRESULT encode(encoding *job, const vw_image *image, bool opaque)
{
    IWICImagingFactory *wic = NULL;
    COM_TRY(com_get_wic(&wic));
    COM_TRY(CreateStreamOnHGlobal(NULL, TRUE, &job->stream));
    COM_TRY(IWICImagingFactory_CreateEncoder(wic, &GUID_ContainerFormatPng, &GUID_VendorMicrosoft,
                                             &job->encoder));
    COM_TRY(IWICBitmapEncoder_Initialize(job->encoder, job->stream, WICBitmapEncoderNoCache));
    COM_TRY(IWICBitmapEncoder_CreateNewFrame(job->encoder, &job->frame, NULL));
    COM_TRY(IWICBitmapFrameEncode_Initialize(job->frame, NULL));
    COM_TRY(IWICBitmapFrameEncode_SetSize(job->frame, image->width, image->height));
    WICPixelFormatGUID format = opaque ? GUID_WICPixelFormat24bppBGR : GUID_WICPixelFormat32bppBGRA;
    COM_TRY(IWICBitmapFrameEncode_SetPixelFormat(job->frame, &format));
    COM_TRY(IWICBitmapFrameEncode_WritePixels(job->frame, image->height, image->pitch,
                                              image->pitch * image->height, image->data));
    COM_TRY(IWICBitmapFrameEncode_Commit(job->frame));
    COM_TRY(IWICBitmapEncoder_Commit(job->encoder));
    COM_TRY(IStream_Stat(job->stream, &job->written, STATFLAG_NONAME));
    return GetHGlobalFromStream(job->stream, &job->memory);
}

vw_result codec_save_png(const vw_image *image, bool opaque, const char *path)
{
    const bool started = start_com();
    encoding job = {0};
    vw_result result = com_result(encode(&job, image, opaque), VW_ERROR_IO, "encode", path);
    if (result == VW_OK) {
        result = file_write(path, GlobalLock(job.memory), (size_t)job.written.cbSize.QuadPart);
        GlobalUnlock(job.memory);
    }
    com_release(job.frame);
    com_release(job.encoder);
    com_release(job.stream);
    if (started)
        CoUninitialize();
    return result;
}
