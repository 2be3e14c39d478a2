namespace Vidwall;

/// <summary>
/// Describes one decoded picture, whose pixels are given beside it. Everything may change from one frame to the
/// next, and zero means the default.
/// </summary>
public struct VideoFrame
{
    internal vw_frame Native;

    /// <summary>Describes a picture without padding or a timestamp.</summary>
    public VideoFrame(FrameFormat format, int width, int height) => (Format, Width, Height) = (format, width, height);

    /// <summary>How it lies in memory.</summary>
    public FrameFormat Format { readonly get => Native.format; set => Native.format = value; }

    /// <summary>Of the stored picture.</summary>
    public int Width { readonly get => Native.width; set => Native.width = value; }

    /// <summary>Of the stored picture.</summary>
    public int Height { readonly get => Native.height; set => Native.height = value; }

    /// <summary>Bytes from a row of the first plane to the next. Default: no padding.</summary>
    public int Pitch { readonly get => Native.pitches.First; set => Native.pitches.First = value; }

    /// <summary>Of the second plane. Default: <see cref="Pitch"/>, scaled as the rows are.</summary>
    public int SecondPitch { readonly get => Native.pitches.Second; set => Native.pitches.Second = value; }

    /// <summary>Of the third plane, likewise.</summary>
    public int ThirdPitch { readonly get => Native.pitches.Third; set => Native.pitches.Third = value; }

    /// <summary>The rows are stored last first, as in a Windows DIB.</summary>
    public bool BottomUp { readonly get => Native.bottom_up; set => Native.bottom_up = value; }

    /// <summary>When it is due on the stream's clock. The same value as the frame before counts as none.</summary>
    public TimeSpan? Timestamp { get; set; }

    /// <summary>The visible part. Default: all.</summary>
    public Rectangle Crop { readonly get => Native.crop; set => Native.crop = value; }

    /// <summary>With <see cref="AspectHeight"/>, the shape of a pixel. Default: square.</summary>
    public int AspectWidth { readonly get => Native.aspect_width; set => Native.aspect_width = value; }

    /// <summary>With <see cref="AspectWidth"/>, the shape of a pixel.</summary>
    public int AspectHeight { readonly get => Native.aspect_height; set => Native.aspect_height = value; }

    /// <summary>Mirror left to right, after the crop.</summary>
    public bool FlipX { readonly get => Native.flip_x; set => Native.flip_x = value; }

    /// <summary>Mirror top to bottom, after the crop.</summary>
    public bool FlipY { readonly get => Native.flip_y; set => Native.flip_y = value; }

    /// <summary>After the flips.</summary>
    public Rotation Rotation { readonly get => Native.rotation; set => Native.rotation = value; }

    /// <summary>How YUV becomes RGB.</summary>
    public YuvMatrix Matrix { readonly get => Native.matrix; set => Native.matrix = value; }

    /// <summary>Which code values are black and white.</summary>
    public SampleRange Range { readonly get => Native.range; set => Native.range = value; }

    /// <summary>Where chroma samples lie.</summary>
    public ChromaSiting Siting { readonly get => Native.siting; set => Native.siting = value; }

    /// <summary>SDR or HDR.</summary>
    public Transfer Transfer { readonly get => Native.transfer; set => Native.transfer = value; }

    /// <summary>The gamut.</summary>
    public Primaries Primaries { readonly get => Native.primaries; set => Native.primaries = value; }

    /// <summary>For PQ, the mastering display's peak in cd/m2. Default: 1000.</summary>
    public float MasteringPeak { readonly get => Native.mastering_peak; set => Native.mastering_peak = value; }

    /// <summary>For PQ, MaxCLL in cd/m2; used where it is lower. Default: unknown.</summary>
    public float ContentPeak { readonly get => Native.content_peak; set => Native.content_peak = value; }

    /// <summary>Progressive or interlaced.</summary>
    public Scan Scan { readonly get => Native.scan; set => Native.scan = value; }

    /// <summary>Shown with exactly this frame. They are copied, so the list may be used again.</summary>
    public IReadOnlyList<Mark>? Marks { get; set; }

    internal readonly unsafe vw_frame ToNative(Scratch scratch, Plane first, Plane second = default, Plane third = default)
    {
        var frame = Native;
        frame.planes = new(first.Data, second.Data, third.Data);
        frame.lengths = new((nuint)first.Length, (nuint)second.Length, (nuint)third.Length);
        frame.pts = Nanoseconds.From(Timestamp);
        frame.marks = Mark.ToNative(scratch, Marks, out frame.mark_count);
        return frame;
    }

    /// <summary>Managed memory must never be read unchecked, or from before its start.</summary>
    internal readonly unsafe Plane Checked(byte* data, int length) =>
        Pitch < 0 || SecondPitch < 0 || ThirdPitch < 0
            ? throw new ArgumentException("A pitch cannot be negative for an array or a span; set BottomUp instead.")
            : new Plane((nint)data, length);
}

/// <summary>Pixels in unmanaged memory: one plane, or all of a frame's one after another.</summary>
public readonly struct Plane
{
    /// <summary>Memory of unknown length, which is trusted to hold the frame.</summary>
    public Plane(IntPtr data) => Data = data;

    /// <summary>Memory of known length. A frame that does not fit is refused.</summary>
    public Plane(IntPtr data, int length) =>
        (Data, Length) = (data, length > 0 ? length : throw new ArgumentException("The pixels are empty.", nameof(length)));

    /// <summary>The first row.</summary>
    public IntPtr Data { get; }

    /// <summary>In bytes from the lowest address; zero if unknown.</summary>
    public int Length { get; }
}

/// <summary>Facts about each <see cref="FrameFormat"/>.</summary>
public static unsafe class FrameFormats
{
    /// <summary>The name in lower case, such as "yv12"; null if there is no such format.</summary>
    public static string? GetName(this FrameFormat format) => Utf8.ReadOptional(Core.vw_format_name(format));

    /// <summary>The format of that name in any letter case, or <see cref="FrameFormat.None"/>.</summary>
    public static FrameFormat FromName(string name)
    {
        using var scratch = Scratch.Rent();
        return Core.vw_format_from_name(scratch.Text(name));
    }

    /// <summary>The bytes of one contiguous frame without padding.</summary>
    public static int GetFrameBytes(this FrameFormat format, int width, int height)
    {
        nuint bytes;
        Core.vw_format_frame_bytes(format, width, height, &bytes).Check();
        return (int)bytes;
    }
}
