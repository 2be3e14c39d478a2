namespace Vidwall;

/// <summary>
/// Every setting of an <see cref="Overlay"/>. Give one of <see cref="Text"/>, <see cref="Image"/> and
/// <see cref="Draw"/>; with none it is a panel of <see cref="Box"/>. Lengths are pixels at 96 DPI.
/// </summary>
public sealed class OverlayOptions
{
    internal vw_overlay_desc Native;

    /// <summary>It is cut to this tile, and hides and goes with it. Default: the wall, over every tile.</summary>
    public Tile? Tile { get; set; }

    /// <summary>Where it is put.</summary>
    public OverlayAnchor Anchor { get => Native.anchor; set => Native.anchor = value; }

    /// <summary>X and Y move it inwards from the anchor; the size defaults to what the content needs.</summary>
    public RectangleF Area { get => Native.area; set => Native.area = value; }

    /// <summary>Of <see cref="Area"/>.</summary>
    public Unit Unit { get => Native.unit; set => Native.unit = value; }

    /// <summary>Higher is on top; among equals the newer overlay is.</summary>
    public int Z { get => Native.z; set => Native.z = value; }

    /// <summary>Do not show it.</summary>
    public bool Hidden { get => Native.hidden; set => Native.hidden = value; }

    /// <summary>Of all of it, up to 1. Default, and at zero: 1.</summary>
    public float Opacity { get => Native.opacity; set => Native.opacity = value; }

    /// <summary>Never read as markup; may have several lines.</summary>
    public string? Text { get; set; }

    /// <summary>A family. Default, and where it is missing: the system's sans serif.</summary>
    public string? Font { get; set; }

    /// <summary>Of the font. Default: 16.</summary>
    public float Size { get => Native.size; set => Native.size = value; }

    /// <summary>Use the bold weight.</summary>
    public bool Bold { get => Native.bold; set => Native.bold = value; }

    /// <summary>Of the text. Default: white.</summary>
    public Color Color { get => Native.color; set => Native.color = value; }

    /// <summary>Around the letters, or just inside a panel's edge. Default: none.</summary>
    public Color Outline { get => Native.outline; set => Native.outline = value; }

    /// <summary>Default: for text a twelfth of its size, for a panel 1.</summary>
    public float OutlineWidth { get => Native.outline_width; set => Native.outline_width = value; }

    /// <summary>Behind the text, or filling the panel. Default: none.</summary>
    public Color Box { get => Native.box; set => Native.box = value; }

    /// <summary>An 8-bit picture, whose pixels are copied.</summary>
    public VideoImage? Image { get; set; }

    /// <summary>Draws the overlay on the GPU: at first, and after a change to it or a lost device.</summary>
    public DrawHook? Draw { get; set; }

    /// <summary>A copy that can be changed on its own.</summary>
    public OverlayOptions Clone() => (OverlayOptions)MemberwiseClone();
}
