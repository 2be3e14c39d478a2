namespace Vidwall;

/// <summary>A 2D surface in memory. Push it to a stream, or show its image as an overlay. Threads take turns at it.</summary>
public sealed unsafe class Canvas : IDisposable
{
    private readonly CanvasHandle handle;

    /// <summary>Makes a transparent canvas.</summary>
    public Canvas(int width, int height) => Core.vw_canvas_create(width, height, out handle).Check();

    /// <summary>The size of the text's lines, in whole pixels and without the outline.</summary>
    public static SizeF MeasureText(string text, TextStyle style = default)
    {
        using var scratch = Scratch.Rent();
        var native = style.ToNative(scratch, text);
        vw_point size;
        Core.vw_text_measure_sized(&native, (nuint)sizeof(vw_text), &size).Check();
        return new(size);
    }

    /// <summary>Replaces every pixel.</summary>
    public void Clear(Color color)
    {
        lock (handle)
            Core.vw_canvas_clear(handle, color).Check();
    }

    /// <summary>Draws a rectangle, perhaps with round corners.</summary>
    public void DrawRectangle(RectangleF area, ShapeStyle style, float cornerRadius = 0)
    {
        lock (handle)
            Core.vw_canvas_draw_rect(handle, area, cornerRadius, &style.Native).Check();
    }

    /// <summary>Draws the ellipse that fits an area.</summary>
    public void DrawEllipse(RectangleF area, ShapeStyle style)
    {
        lock (handle)
            Core.vw_canvas_draw_ellipse(handle, area, &style.Native).Check();
    }

    /// <summary>Draws a path, which starts with a move. It is filled by the non-zero rule.</summary>
    public void DrawPath(IReadOnlyList<PathStep> steps, ShapeStyle style)
    {
        using var scratch = Scratch.Rent();
        int count = Checks.NotNull(steps, nameof(steps)).Count;
        var native = scratch.Allocate<vw_path_step>(count);
        for (int i = 0; i < count; i++)
            native[i] = steps[i].Native;
        lock (handle)
            Core.vw_canvas_draw_path(handle, native, count, &style.Native).Check();
    }

    /// <summary>Scales an 8-bit image into an area, whose size defaults to the image's own.</summary>
    public void DrawImage(VideoImage image, RectangleF area)
    {
        fixed (byte* pixels = Checks.NotNull(image, nameof(image)).Data)
        {
            var native = image.ToNative(pixels);
            lock (handle)
                Core.vw_canvas_draw_image(handle, &native, area).Check();
        }
    }

    /// <summary>Draws text, which is never read as markup.</summary>
    public void DrawText(string text, PointF topLeft, TextStyle style = default)
    {
        using var scratch = Scratch.Rent();
        var native = style.ToNative(scratch, text);
        lock (handle)
            Core.vw_canvas_draw_text_sized(handle, &native, (nuint)sizeof(vw_text), topLeft).Check();
    }

    /// <summary>A copy of what has been drawn, as premultiplied BGRA.</summary>
    public VideoImage ToImage()
    {
        using var open = new HandleUse(handle);
        lock (handle)
            return VideoImage.Copy(GetPixels());
    }

    /// <summary>Frees its memory.</summary>
    public void Dispose() => handle.Dispose();

    internal void PushTo(VideoStream stream, TimeSpan? timestamp)
    {
        using var open = new HandleUse(handle);
        lock (handle)
            stream.Push(GetPixels(), timestamp);
    }

    private vw_image GetPixels()
    {
        vw_image image;
        Core.vw_canvas_get_image(handle, &image).Check();
        return image;
    }
}
