namespace Vidwall;

/// <summary>
/// Tiles and overlays on one target: a window, an offscreen picture or a texture. Every member works on any thread,
/// and throws <see cref="VidwallException"/> when the library refuses. A wall keeps alive whatever it shows.
/// </summary>
public sealed unsafe partial class Wall : IDisposable, IHasLog, IHasHook
{
    internal readonly WallHandle Handle;
    internal readonly WallContents Contents = new();
    internal readonly SynchronizationContext? EventContext;
    private readonly CallbackKey key;
    private readonly LogQueue? log;
    private readonly DrawHook? hook;
    private readonly object styleGate = new();

    /// <summary>Makes a wall; without options, an offscreen one with a render thread.</summary>
    public Wall(WallOptions? options = null)
    {
        options ??= new();
        (EventContext, hook) = (options.EventContext, options.Hook);
        log = LogQueue.For(options.Log, EventContext);
        key = new(this);
        using var scratch = Scratch.Rent();
        var desc = options.Native with
        {
            window = options.Window.ToNative(scratch),
            adapter = options.Adapter?.Id ?? 0,
            device = options.Device.Native,
            restrictions = (uint)options.Restrictions,
            log = log is null ? 0 : Callbacks.Log,
            hook = hook is null ? 0 : Callbacks.Hook,
            on_event = Callbacks.WallEvent,
            user = key.Value,
        };
        Core.vw_wall_create_sized(&desc, (nuint)sizeof(vw_wall_desc), out Handle).Check();
    }

    /// <summary>Whether <see cref="Dispose"/> has been called.</summary>
    public bool IsDisposed => Handle.IsDisposed;

    /// <summary>The tiles, oldest first.</summary>
    public IReadOnlyList<Tile> Tiles => Contents.ListTiles();

    /// <summary>The device, for making textures to lend. It lasts until <see cref="DeviceLost"/>.</summary>
    public GraphicsDevice Device
    {
        get
        {
            GraphicsDevice device = default;
            Core.vw_wall_get_device(Handle, &device.Native).Check();
            return device;
        }
    }

    LogQueue? IHasLog.Log => log;

    DrawHook? IHasHook.Hook => hook;

    /// <summary>Makes a stream, which gets a tile in the grid. Dispose it before or after the wall.</summary>
    public VideoStream CreateStream(StreamOptions? options = null) => new(this, options ?? new());

    /// <summary>Plays a file or a URL in a new tile. It returns at once for a camera, and waits for a file's first picture.</summary>
    public Media Open(string input, MediaOptions? options = null) => new(this, input, options ?? new());

    /// <summary>Adds a tile, such as a second view of a stream.</summary>
    public Tile AddTile(TileOptions options) => Tile.Add(this, Checks.NotNull(options, nameof(options)));

    /// <summary>Adds text, a panel or a picture over a tile or the wall.</summary>
    public Overlay AddOverlay(OverlayOptions options) => new(this, Checks.NotNull(options, nameof(options)));

    /// <summary>Finds the top picture at a point of the wall, or failing that the top tile.</summary>
    public Hit HitTest(PointF point)
    {
        vw_hit hit;
        Core.vw_wall_hit_test(Handle, point, &hit).Check();
        return new(Contents.FindTile(hit.tile), hit.on_picture, hit.source);
    }

    /// <summary>A copy of the style.</summary>
    public WallStyle GetStyle()
    {
        vw_wall_style style;
        Core.vw_wall_get_style_sized(Handle, &style, (nuint)sizeof(vw_wall_style)).Check();
        return new() { Native = style };
    }

    /// <summary>Replaces every setting of the style.</summary>
    public void SetStyle(WallStyle style)
    {
        var native = Checks.NotNull(style, nameof(style)).Native;
        lock (styleGate)
            Core.vw_wall_set_style_sized(Handle, &native, (nuint)sizeof(vw_wall_style)).Check();
    }

    /// <summary>Changes some settings at once, as in <c>wall.UpdateStyle(style => style.Gap = 2)</c>.</summary>
    public void UpdateStyle(Action<WallStyle> change)
    {
        lock (styleGate)
        {
            var style = GetStyle();
            Checks.NotNull(change, nameof(change))(style);
            SetStyle(style);
        }
    }

    /// <summary>Its counters, size and device.</summary>
    public WallStats GetStats()
    {
        vw_wall_stats stats;
        Core.vw_wall_get_stats_sized(Handle, &stats, (nuint)sizeof(vw_wall_stats)).Check();
        return new(stats);
    }

    /// <summary>For a manual wall: shows what is due at a time, which never goes backwards.</summary>
    /// <returns>False while the device or the window is lost. Later calls rebuild the device, so carry on.</returns>
    public bool Draw(TimeSpan time)
    {
        var result = Core.vw_wall_draw(Handle, Nanoseconds.From(time));
        return result != Result.SurfaceLost && result.Unless(Result.DeviceLost);
    }

    /// <summary>Waits until the GPU has finished every draw so far.</summary>
    public void Finish() => Core.vw_wall_finish(Handle).Check();

    /// <summary>Has the next draw redo the target, and call the hook, even if nothing changed.</summary>
    public void RequestRedraw() => Core.vw_wall_request_redraw(Handle).Check();

    /// <summary>Sizes an offscreen, shared or Wayland wall. At 0x0 it draws nothing.</summary>
    public void Resize(int width, int height) => Core.vw_wall_resize(Handle, width, height).Check();

    /// <summary>Moves the wall to another window, or with the default one offscreen. Streams run on.</summary>
    public void SetWindow(WallWindow window)
    {
        using var scratch = Scratch.Rent();
        Core.vw_wall_set_window(Handle, window.ToNative(scratch)).Check();
    }

    /// <summary>The wall as it is now, overlays and all.</summary>
    public VideoImage Snapshot()
    {
        vw_image image;
        Core.vw_wall_snapshot(Handle, &image).Check();
        return VideoImage.Take(image);
    }

    /// <summary>The picture of one of its streams at the size of the crop, upright, with its privacy masks.</summary>
    public VideoImage Snapshot(VideoStream stream)
    {
        vw_image image;
        Core.vw_wall_snapshot_stream(Handle, Checks.NotNull(stream, nameof(stream)).Handle, &image).Check();
        return VideoImage.Take(image);
    }

    /// <summary>Has the next draw treat the device as lost, with every event and hook call of a real loss.</summary>
    public void SimulateLoss() => Core.vw_wall_simulate_loss(Handle).Check();

    /// <summary>On Direct3D, <see cref="Device"/> with a reference that you release, so that a loss cannot free it first.</summary>
    public GraphicsDevice RetainDevice()
    {
        GraphicsDevice device = default;
        Core.vw_wall_retain_device(Handle, &device.Native).Check();
        return device;
    }

    /// <summary>With Vulkan on Linux, makes memory for one frame on the present device, for another API to write.</summary>
    public DeviceBuffer CreateBuffer(int bytes) => new(this, bytes);

    /// <summary>Answers <see cref="DeviceNeeded"/>. Give the target texture again afterwards.</summary>
    public void SetDevice(GraphicsDevice device) => Core.vw_wall_set_device(Handle, &device.Native).Check();

    /// <summary>Makes your texture the target of later draws; null goes back to an offscreen picture.</summary>
    public void SetTexture(GraphicsTexture? texture)
    {
        var native = texture.GetValueOrDefault().Native;
        Core.vw_wall_set_texture(Handle, texture.HasValue ? &native : null).Check();
    }

    /// <summary>The texture that a wall with <see cref="WallOptions.Sharing"/> writes, for one reader.</summary>
    public SharedTextureHandle Export()
    {
        SharedTexture shared = default;
        Core.vw_wall_export(Handle, &shared.Native).Check();
        return new(shared);
    }

    /// <summary>Makes a stream read a shared texture, whose handles are duplicated; null stops reading.</summary>
    public void Import(VideoStream stream, SharedTexture? texture)
    {
        var native = texture.GetValueOrDefault().Native;
        Core.vw_wall_import(Handle, Checks.NotNull(stream, nameof(stream)).Handle, texture.HasValue ? &native : null).Check();
    }

    /// <summary>
    /// Closes its media, and lets go of the device and the window; streams remain yours. It may be called on any thread
    /// and from any callback, and waits half a second at most for a handler that is stuck.
    /// </summary>
    public void Dispose()
    {
        if (!Handle.BeginDispose())
            return;
        // The hook is still to be told that its device goes, which may be after this returns.
        key.Hold(this);
        var media = Contents.Close();
        Array.ForEach(media, each => each.BeginDispose());
        Array.ForEach(media, each => each.EndDispose());
        Handle.Dispose();
    }
}

/// <summary>What is at a point of a wall.</summary>
public readonly struct Hit
{
    internal Hit(Tile? tile, bool onPicture, PointF source) => (Tile, OnPicture, Source) = (tile, onPicture, source);

    /// <summary>Null if the point is on no tile.</summary>
    public Tile? Tile { get; }

    /// <summary>It is on the tile's picture, and not on a bar beside it.</summary>
    public bool OnPicture { get; }

    /// <summary>The point in the frame's pixels, whenever the tile has a picture.</summary>
    public PointF Source { get; }
}
