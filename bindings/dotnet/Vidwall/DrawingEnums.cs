namespace Vidwall;

/// <summary>What an area is measured in.</summary>
[CName("vw_unit")]
public enum Unit
{
    /// <summary>Pixels.</summary>
    Pixels,
    /// <summary>0 to 1 across the width and across the height.</summary>
    Fraction,
}

/// <summary>How a picture fills its tile.</summary>
[CName("vw_fit")]
public enum Fit
{
    /// <summary>The whole picture, with bars.</summary>
    Contain,
    /// <summary>The whole tile, cutting the picture.</summary>
    Cover,
    /// <summary>Both, changing the shape.</summary>
    Stretch,
}

/// <summary>The scaling filter.</summary>
[CName("vw_quality")]
public enum Quality
{
    /// <summary>Bilinear, widened when shrinking so that it does not alias.</summary>
    Balanced,
    /// <summary>The nearest pixel.</summary>
    Nearest,
    /// <summary>Bilinear.</summary>
    Fast,
    /// <summary>Sharp in both directions, with ringing held down.</summary>
    Best,
}

/// <summary>How subsampled chroma is enlarged.</summary>
[CName("vw_chroma")]
public enum ChromaFilter
{
    /// <summary>Point for <see cref="Quality.Nearest"/>, and else linear.</summary>
    Auto,
    /// <summary>Interpolated between its true positions.</summary>
    Linear,
    /// <summary>Each sample colours the pixels that it covers.</summary>
    Point,
}

/// <summary>What is done to frames that are flagged interlaced.</summary>
[CName("vw_deinterlace")]
public enum Deinterlace
{
    /// <summary>Each field in turn; still areas keep the detail of both.</summary>
    Adaptive,
    /// <summary>Each field in turn, on its own.</summary>
    Bob,
    /// <summary>Nothing.</summary>
    Off,
}

/// <summary>The point of an overlay that is put on the same point of its tile or wall.</summary>
[CName("vw_anchor")]
public enum OverlayAnchor
{
    /// <summary>The top left corner.</summary>
    TopLeft,
    /// <summary>The middle of the top edge.</summary>
    Top,
    /// <summary>The top right corner.</summary>
    TopRight,
    /// <summary>The middle of the left edge.</summary>
    Left,
    /// <summary>The centre.</summary>
    Center,
    /// <summary>The middle of the right edge.</summary>
    Right,
    /// <summary>The bottom left corner.</summary>
    BottomLeft,
    /// <summary>The middle of the bottom edge.</summary>
    Bottom,
    /// <summary>The bottom right corner.</summary>
    BottomRight,
}

/// <summary>What a <see cref="Mark"/> draws.</summary>
[CName("vw_mark_kind")]
public enum MarkKind
{
    /// <summary>A frame just inside its area.</summary>
    Box,
    /// <summary>A line through at least two points.</summary>
    Line,
    /// <summary>A closed line through at least three points.</summary>
    Polygon,
    /// <summary>A privacy mask of one opaque colour.</summary>
    Mask,
    /// <summary>A privacy mask of large cells, each an average.</summary>
    Pixelate,
}

/// <summary>How the lines of a text lie among each other.</summary>
[CName("vw_align")]
public enum TextAlignment
{
    /// <summary>They start together.</summary>
    Left,
    /// <summary>They are centred.</summary>
    Center,
    /// <summary>They end together.</summary>
    Right,
}

/// <summary>What a step of a path does.</summary>
[CName("vw_path_verb")]
internal enum PathVerb
{
    Move,
    Line,
    Curve,
    Close,
}
