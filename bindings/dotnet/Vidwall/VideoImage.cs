namespace Vidwall;

/// <summary>A still picture in managed memory, four bytes a pixel and without padding.</summary>
public sealed unsafe class VideoImage
{
    private const int PixelBytes = 4;

    /// <summary>Wraps pixels, top row first, without copying them.</summary>
    public VideoImage(byte[] data, int width, int height, PixelLayout pixels = PixelLayout.Rgba, bool straightAlpha = false)
    {
        Data = Checks.NotNull(data, nameof(data));
        if (width <= 0 || height <= 0 || (long)width * height > data.Length / PixelBytes)
            throw new ArgumentException($"{data.Length} bytes are no picture of {width}x{height}.", nameof(data));
        (Width, Height, Pixels, StraightAlpha) = (width, height, pixels, straightAlpha);
    }

    /// <summary>The pixels, top row first.</summary>
    public byte[] Data { get; }

    /// <summary>In pixels.</summary>
    public int Width { get; }

    /// <summary>In pixels.</summary>
    public int Height { get; }

    /// <summary>The order of a pixel's bytes.</summary>
    public PixelLayout Pixels { get; }

    /// <summary>The colours are not premultiplied by alpha.</summary>
    public bool StraightAlpha { get; }

    /// <summary>Reads a PNG or JPEG file as RGBA with straight alpha, turned upright.</summary>
    public static VideoImage Load(string path)
    {
        using var scratch = Scratch.Rent();
        vw_image image;
        Core.vw_image_load(scratch.Text(path), &image).Check();
        return Take(image);
    }

    /// <summary>Writes an 8-bit PNG. A failure keeps an older file of that name.</summary>
    public void SavePng(string path)
    {
        using var scratch = Scratch.Rent();
        fixed (byte* pixels = Data)
        {
            var image = ToNative(pixels);
            Core.vw_image_save_png(&image, scratch.Text(path)).Check();
        }
    }

    internal static VideoImage Take(vw_image image)
    {
        try
        {
            return Copy(image);
        }
        finally
        {
            Core.vw_image_free(&image);
        }
    }

    internal static VideoImage Copy(vw_image image)
    {
        int row = image.width * PixelBytes;
        nint pitch = image.pitch == 0 ? row : image.pitch;
        byte[] data = new byte[row * image.height];
        for (int y = 0; y < image.height; y++)
            Marshal.Copy(image.data + (y * pitch), data, y * row, row);
        return new(data, image.width, image.height, image.pixels, image.straight_alpha);
    }

    internal vw_image ToNative(byte* pinned) =>
        new() { data = (nint)pinned, width = Width, height = Height, pixels = Pixels, straight_alpha = StraightAlpha };
}
