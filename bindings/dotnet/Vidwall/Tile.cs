namespace Vidwall;

/// <summary>
/// A rectangle of a wall that shows a stream. It goes when it is removed or its stream is disposed, and then its
/// methods throw <see cref="Result.NotFound"/>.
/// </summary>
public sealed unsafe class Tile
{
    internal readonly ulong Id;
    private readonly object gate = new();
    private volatile bool removed;

    internal Tile(Wall wall, ulong id, VideoStream? stream) => (Wall, Id, Stream) = (wall, id, stream);

    /// <summary>The wall that it is on.</summary>
    public Wall Wall { get; }

    /// <summary>What it shows.</summary>
    public VideoStream? Stream { get; private set; }

    /// <summary>Anything of yours.</summary>
    public object? Tag { get; set; }

    /// <summary>Where it is, in pixels of the wall; empty while it is hidden.</summary>
    public Rectangle Bounds => GetPlacement().tile;

    /// <summary>Where its picture is, with what zoom and cover put outside the tile; empty without one.</summary>
    public Rectangle PictureBounds => GetPlacement().picture;

    internal bool IsGone => removed || Stream is { IsDisposed: true };

    /// <summary>A copy of its settings.</summary>
    public TileOptions GetOptions()
    {
        vw_tile_desc desc;
        lock (gate)
        {
            Core.vw_tile_get_sized(Wall.Handle, Id, &desc, (nuint)sizeof(vw_tile_desc)).Check();
            return new() { Native = desc, Stream = Stream };
        }
    }

    /// <summary>Replaces every setting, the stream too.</summary>
    public void SetOptions(TileOptions options)
    {
        var stream = Checks.NotNull(options, nameof(options)).Stream;
        using var shown = new HandleUse(stream?.Handle);
        var desc = options.Native with { stream = shown.Pointer };
        lock (gate)
        {
            Core.vw_tile_set_sized(Wall.Handle, Id, &desc, (nuint)sizeof(vw_tile_desc)).Check();
            Stream = stream;
        }
    }

    /// <summary>Changes some settings at once, as in <c>tile.Update(options => options.Fit = Fit.Cover)</c>.</summary>
    public void Update(Action<TileOptions> change)
    {
        lock (gate)
        {
            var options = GetOptions();
            Checks.NotNull(change, nameof(change))(options);
            SetOptions(options);
        }
    }

    /// <summary>Multiplies the zoom, within its limits, keeping in place what is at a point of the wall.</summary>
    /// <returns>False while it shows no picture.</returns>
    public bool ZoomAt(PointF point, float factor)
    {
        lock (gate)
            return Core.vw_tile_zoom_at(Wall.Handle, Id, point, factor).Unless(Result.State);
    }

    /// <summary>Drags the picture by pixels of the wall.</summary>
    /// <returns>False while it shows no picture.</returns>
    public bool PanBy(float x, float y)
    {
        lock (gate)
            return Core.vw_tile_pan_by(Wall.Handle, Id, new PointF(x, y)).Unless(Result.State);
    }

    /// <summary>Where a point of the frame is on the wall; null while it shows no picture.</summary>
    public PointF? SourceToWall(PointF source)
    {
        vw_point point;
        return Core.vw_tile_source_to_wall(Wall.Handle, Id, source, &point).Unless(Result.State) ? (PointF)point : null;
    }

    /// <summary>Removes it with its overlays, unless it is gone already.</summary>
    public void Remove()
    {
        Core.vw_tile_remove(Wall.Handle, Id).Unless(Result.NotFound);
        removed = true;
    }

    internal static Tile Add(Wall wall, TileOptions options)
    {
        using var shown = new HandleUse(options.Stream?.Handle);
        var desc = options.Native with { stream = shown.Pointer };
        ulong id;
        Core.vw_tile_add_sized(wall.Handle, &desc, (nuint)sizeof(vw_tile_desc), &id).Check();
        return wall.Contents.Add(new Tile(wall, id, options.Stream));
    }

    private vw_placement GetPlacement()
    {
        vw_placement placement;
        Core.vw_tile_get_placement(Wall.Handle, Id, &placement).Check();
        return placement;
    }
}
