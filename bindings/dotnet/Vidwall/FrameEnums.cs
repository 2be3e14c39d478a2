namespace Vidwall;

/// <summary>How a frame lies in memory. Halved chroma sizes round up; words are 16-bit little-endian.</summary>
[CName("vw_format")]
public enum FrameFormat
{
    /// <summary>No format.</summary>
    None,
    /// <summary>4:2:0; planes Y, V, U.</summary>
    YV12,
    /// <summary>4:2:0; planes Y, U, V.</summary>
    I420,
    /// <summary>4:2:0; planes Y, UV.</summary>
    NV12,
    /// <summary>4:2:0; planes Y, VU.</summary>
    NV21,
    /// <summary>4:2:2; bytes Y, U, Y, V.</summary>
    YUY2,
    /// <summary>4:2:2; bytes U, Y, V, Y.</summary>
    UYVY,
    /// <summary>4:2:2; planes Y, U, V.</summary>
    I422,
    /// <summary>4:4:4; planes Y, U, V.</summary>
    I444,
    /// <summary>One plane of Y.</summary>
    Grey,
    /// <summary>NV12 in words, the sample in the top ten bits.</summary>
    P010,
    /// <summary>I420 in words, the sample in the low ten bits.</summary>
    I420_10,
    /// <summary>I422 in words, the sample in the low ten bits.</summary>
    I422_10,
    /// <summary>I444 in words, the sample in the low ten bits.</summary>
    I444_10,
    /// <summary>I420 in words, the sample in the low twelve bits.</summary>
    I420_12,
    /// <summary>I422 in words, the sample in the low twelve bits.</summary>
    I422_12,
    /// <summary>I444 in words, the sample in the low twelve bits.</summary>
    I444_12,
    /// <summary>Bytes B, G, R, like GDI+'s Format24bppRgb.</summary>
    Rgb24,
    /// <summary>Bytes B, G, R, unused, like GDI+'s Format32bppRgb.</summary>
    Rgb32,
    /// <summary>A word with blue in the lowest bits; the top bit is unused.</summary>
    Rgb555,
    /// <summary>A word with blue in the lowest bits.</summary>
    Rgb565,
    /// <summary>Bytes R, G, B.</summary>
    Rgb,
    /// <summary>Bytes R, G, B, unused.</summary>
    Rgbx,
    /// <summary>A word with red in the lowest bits; the top bit is unused.</summary>
    Bgr555,
    /// <summary>A word with red in the lowest bits.</summary>
    Bgr565,
}

/// <summary>How YUV becomes RGB.</summary>
[CName("vw_matrix")]
public enum YuvMatrix
{
    /// <summary>BT.2020 with those primaries; otherwise BT.709 from 1280 wide or over 576 high, and else BT.601.</summary>
    Auto,
    /// <summary>Standard definition, and JPEG.</summary>
    Bt601,
    /// <summary>High definition.</summary>
    Bt709,
    /// <summary>Ultra-high definition, with non-constant luminance.</summary>
    Bt2020,
}

/// <summary>Which code values are black and white.</summary>
[CName("vw_range")]
public enum SampleRange
{
    /// <summary>Limited for YUV and grey, full for RGB.</summary>
    Auto,
    /// <summary>16 to 235, at eight bits.</summary>
    Limited,
    /// <summary>0 to 255, at eight bits.</summary>
    Full,
}

/// <summary>Where a chroma sample lies among the luma samples that it covers.</summary>
[CName("vw_siting")]
public enum ChromaSiting
{
    /// <summary>On the left column, between the rows, as in MPEG-2 and H.264.</summary>
    Left,
    /// <summary>Between the columns and the rows, as in JPEG.</summary>
    Center,
    /// <summary>On the left column and the top row, as in BT.2020.</summary>
    TopLeft,
}

/// <summary>How code values stand for light.</summary>
[CName("vw_transfer")]
public enum Transfer
{
    /// <summary>Standard dynamic range.</summary>
    Sdr,
    /// <summary>The perceptual quantiser of HDR10.</summary>
    Pq,
    /// <summary>Hybrid log-gamma.</summary>
    Hlg,
}

/// <summary>The colour gamut.</summary>
[CName("vw_primaries")]
public enum Primaries
{
    /// <summary>BT.2020 for PQ and HLG, and else BT.709.</summary>
    Auto,
    /// <summary>Also sRGB.</summary>
    Bt709,
    /// <summary>The wide gamut of ultra-high definition.</summary>
    Bt2020,
    /// <summary>With a D65 white.</summary>
    P3,
}

/// <summary>Whether a frame is interlaced.</summary>
[CName("vw_scan")]
public enum Scan
{
    /// <summary>One picture.</summary>
    Progressive,
    /// <summary>Two fields, the top one earlier.</summary>
    TopFieldFirst,
    /// <summary>Two fields, the bottom one earlier.</summary>
    BottomFieldFirst,
}

/// <summary>A clockwise turn.</summary>
[CName("vw_rotation")]
public enum Rotation
{
    /// <summary>None.</summary>
    Rotate0,
    /// <summary>A quarter.</summary>
    Rotate90,
    /// <summary>A half.</summary>
    Rotate180,
    /// <summary>Three quarters.</summary>
    Rotate270,
}

/// <summary>The four bytes of a pixel in an image or a texture.</summary>
[CName("vw_pixels")]
public enum PixelLayout
{
    /// <summary>Bytes R, G, B, A.</summary>
    Rgba,
    /// <summary>Bytes B, G, R, A, as in GDI+.</summary>
    Bgra,
    /// <summary>A little-endian word with red in the lowest ten bits.</summary>
    Rgb10A2,
}

/// <summary>How a stream paces its frames.</summary>
[CName("vw_stream_mode")]
public enum StreamMode
{
    /// <summary>For cameras. Giving a frame never waits, and timestamps only smooth out jitter.</summary>
    Live,
    /// <summary>For files. Frames show when the clock reaches them, and giving one waits for room.</summary>
    Timed,
}

/// <summary>What a flush does to the picture on show.</summary>
[CName("vw_flush")]
public enum FlushMode
{
    /// <summary>It stays until the next frame.</summary>
    KeepPicture,
    /// <summary>It goes.</summary>
    ClearPicture,
}
