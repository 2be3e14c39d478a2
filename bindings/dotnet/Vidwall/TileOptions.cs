namespace Vidwall;

/// <summary>Every setting of a <see cref="Tile"/>. Zero, or null, means the default.</summary>
public sealed class TileOptions
{
    internal vw_tile_desc Native;

    /// <summary>What it shows, which may belong to another wall. Default: nothing.</summary>
    public VideoStream? Stream { get; set; }

    /// <summary>On the wall. Default: the next cell of the grid.</summary>
    public RectangleF Area { get => Native.area; set => Native.area = value; }

    /// <summary>Of <see cref="Area"/>.</summary>
    public Unit Unit { get => Native.unit; set => Native.unit = value; }

    /// <summary>Higher is on top; among equals the newer tile is.</summary>
    public int Z { get => Native.z; set => Native.z = value; }

    /// <summary>A hidden tile costs nothing, and takes no cell.</summary>
    public bool Hidden { get => Native.hidden; set => Native.hidden = value; }

    /// <summary>How the picture fills the tile.</summary>
    public Fit Fit { get => Native.fit; set => Native.fit = value; }

    /// <summary>The width over the height of the picture as shown. Default: the frame's.</summary>
    public float Aspect { get => Native.aspect; set => Native.aspect = value; }

    /// <summary>Mirror left to right, after the frame's own flips and rotation.</summary>
    public bool FlipX { get => Native.flip_x; set => Native.flip_x = value; }

    /// <summary>Mirror top to bottom, likewise.</summary>
    public bool FlipY { get => Native.flip_y; set => Native.flip_y = value; }

    /// <summary>After these flips.</summary>
    public Rotation Rotation { get => Native.rotation; set => Native.rotation = value; }

    /// <summary>Times the fitted size, from 1 to 256. Default: 1.</summary>
    public float Zoom { get => Native.zoom; set => Native.zoom = value; }

    /// <summary>The point at the tile's centre, from the picture's centre, in fractions of the picture.</summary>
    public PointF Pan { get => Native.pan; set => Native.pan = value; }

    /// <summary>The scaling filter.</summary>
    public Quality Quality { get => Native.quality; set => Native.quality = value; }

    /// <summary>How chroma is enlarged.</summary>
    public ChromaFilter Chroma { get => Native.chroma; set => Native.chroma = value; }

    /// <summary>What is done to interlaced frames.</summary>
    public Deinterlace Deinterlace { get => Native.deinterlace; set => Native.deinterlace = value; }

    /// <summary>Show PQ, HLG and wide-gamut code values as they are.</summary>
    public bool NoToneMapping { get => Native.no_tone_mapping; set => Native.no_tone_mapping = value; }

    /// <summary>From -1 to 1; added to luma.</summary>
    public float Brightness { get => Native.brightness; set => Native.brightness = value; }

    /// <summary>From -1 to 1; scales the picture by one plus this, about black.</summary>
    public float Contrast { get => Native.contrast; set => Native.contrast = value; }

    /// <summary>From -1 to 1; scales chroma by one plus this.</summary>
    public float Saturation { get => Native.saturation; set => Native.saturation = value; }

    /// <summary>From -1 to 1; turns chroma by up to half a turn.</summary>
    public float Hue { get => Native.hue; set => Native.hue = value; }

    /// <summary>From -1 to 1; more is lighter.</summary>
    public float Gamma { get => Native.gamma; set => Native.gamma = value; }

    /// <summary>From 0 to 1.</summary>
    public float Sharpen { get => Native.sharpen; set => Native.sharpen = value; }
}
