namespace Vidwall;

/// <summary>How a shape is painted: the fill first, then a line centred on its edge.</summary>
public struct ShapeStyle
{
    internal vw_paint Native;

    /// <summary>Default: none.</summary>
    public Color Fill { readonly get => Native.fill; set => Native.fill = value; }

    /// <summary>Default: none.</summary>
    public Color Line { readonly get => Native.line; set => Native.line = value; }

    /// <summary>Default: 1.</summary>
    public float LineWidth { readonly get => Native.line_width; set => Native.line_width = value; }
}

/// <summary>How text is drawn on a <see cref="Canvas"/>. Zero means the default.</summary>
public struct TextStyle
{
    private vw_text Native;

    /// <summary>A family. Default, and where it is missing: the system's sans serif.</summary>
    public string? Font { get; set; }

    /// <summary>Of the font, up to 4096. Default: 16.</summary>
    public float Size { readonly get => Native.size; set => Native.size = value; }

    /// <summary>Use the bold weight.</summary>
    public bool Bold { readonly get => Native.bold; set => Native.bold = value; }

    /// <summary>Default: white.</summary>
    public Color Color { readonly get => Native.color; set => Native.color = value; }

    /// <summary>Default: none.</summary>
    public Color Outline { readonly get => Native.outline; set => Native.outline = value; }

    /// <summary>Outside the letters. Default: a twelfth of the size.</summary>
    public float OutlineWidth { readonly get => Native.outline_width; set => Native.outline_width = value; }

    /// <summary>Default: lines break only at line feeds.</summary>
    public float WrapWidth { readonly get => Native.wrap_width; set => Native.wrap_width = value; }

    /// <summary>Of the lines among each other.</summary>
    public TextAlignment Alignment { readonly get => Native.align; set => Native.align = value; }

    internal readonly unsafe vw_text ToNative(Scratch scratch, string text) =>
        Native with { text = scratch.Text(text), font = scratch.Text(Font) };
}

/// <summary>One step of a path for <see cref="Canvas.DrawPath"/>.</summary>
public readonly struct PathStep
{
    internal readonly vw_path_step Native;

    private PathStep(PathVerb verb, PointF first = default, PointF second = default, PointF third = default) =>
        Native = new() { verb = verb, points = new(first, second, third) };

    /// <summary>Joins the figure's end to its start.</summary>
    public static PathStep Close => new(PathVerb.Close);

    /// <summary>Starts a figure.</summary>
    public static PathStep MoveTo(PointF point) => new(PathVerb.Move, point);

    /// <summary>A straight line.</summary>
    public static PathStep LineTo(PointF point) => new(PathVerb.Line, point);

    /// <summary>A cubic Bezier curve.</summary>
    public static PathStep CurveTo(PointF firstControl, PointF secondControl, PointF end) =>
        new(PathVerb.Curve, firstControl, secondControl, end);
}
