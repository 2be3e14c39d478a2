namespace Vidwall;

/// <summary>
/// A drawing in a picture's own coordinates, which follows its zoom and rotation in every tile. Give it to a frame
/// or to a stream. Zero means the default.
/// </summary>
public struct Mark
{
    private vw_mark Native;

    /// <summary>What it draws.</summary>
    public MarkKind Kind { readonly get => Native.kind; set => Native.kind = value; }

    /// <summary>Pixels count from the frame's top left, before the crop. Fractions span the cropped picture.</summary>
    public Unit Unit { readonly get => Native.unit; set => Native.unit = value; }

    /// <summary>Of a box or a mask.</summary>
    public RectangleF Area { readonly get => Native.area; set => Native.area = value; }

    /// <summary>Of a line or a polygon.</summary>
    public IReadOnlyList<PointF>? Points { get; set; }

    /// <summary>Of the line. Default: green; for a mask, black.</summary>
    public Color Color { readonly get => Native.color; set => Native.color = value; }

    /// <summary>Inside a box or a polygon. Default: none.</summary>
    public Color Fill { readonly get => Native.fill; set => Native.fill = value; }

    /// <summary>In pixels at 96 DPI, whatever the zoom. Default: 2.</summary>
    public float LineWidth { readonly get => Native.line_width; set => Native.line_width = value; }

    /// <summary>Text on a tab at the mark's top left.</summary>
    public string? Label { get; set; }

    /// <summary>In pixels at 96 DPI. Default: 12.</summary>
    public float LabelSize { readonly get => Native.label_size; set => Native.label_size = value; }

    /// <summary>To pixelate into, along the longer side; at most 256. Default: 8.</summary>
    public int Cells { readonly get => Native.cells; set => Native.cells = value; }

    internal static unsafe vw_mark* ToNative(Scratch scratch, IReadOnlyList<Mark>? marks, out int count)
    {
        count = marks?.Count ?? 0;
        var all = scratch.Allocate<vw_mark>(count);
        for (int i = 0; i < count; i++)
            all[i] = marks![i].ToNative(scratch);
        return all;
    }

    private readonly unsafe vw_mark ToNative(Scratch scratch)
    {
        var mark = Native;
        mark.label = scratch.Text(Label);
        mark.point_count = Points?.Count ?? 0;
        mark.points = scratch.Allocate<vw_point>(mark.point_count);
        for (int i = 0; i < mark.point_count; i++)
            mark.points[i] = Points![i];
        return mark;
    }
}
