namespace Vidwall;

/// <summary>What is fixed when a <see cref="Wall"/> is made. Zero, or null, means the default.</summary>
public sealed class WallOptions
{
    internal vw_wall_desc Native;

    /// <summary>Where to draw. Default: offscreen.</summary>
    public WallWindow Window { get; set; }

    /// <summary>Offscreen and on Wayland. Default: 1280.</summary>
    public int Width { get => Native.width; set => Native.width = value; }

    /// <summary>Offscreen and on Wayland. Default: 720.</summary>
    public int Height { get => Native.height; set => Native.height = value; }

    /// <summary>Offscreen, RGBA or RGB10A2; shared, BGRA too.</summary>
    public PixelLayout Pixels { get => Native.pixels; set => Native.pixels = value; }

    /// <summary>The graphics API.</summary>
    public Backend Backend { get => Native.backend; set => Native.backend = value; }

    /// <summary>One of <see cref="Vidwall.Adapter.List"/>. Default: the best that works.</summary>
    public Adapter? Adapter { get; set; }

    /// <summary>Your own device, of <see cref="Backend"/>. It implies <see cref="Manual"/>.</summary>
    public GraphicsDevice Device { get; set; }

    /// <summary>Whether to render into a texture for <see cref="Wall.Export"/>.</summary>
    public Sharing Sharing { get => Native.sharing; set => Native.sharing = value; }

    /// <summary>No render thread: you call <see cref="Wall.Draw"/>.</summary>
    public bool Manual { get => Native.manual; set => Native.manual = value; }

    /// <summary>Draws a second, at most 1000. Default: the display's refresh rate, or 60.</summary>
    public double FrameRate { get => Native.frame_rate; set => Native.frame_rate = value; }

    /// <summary>Present without waiting for the refresh, where the system allows it.</summary>
    public bool Tearing { get => Native.tearing; set => Native.tearing = value; }

    /// <summary>Send the messages of the API's debug layer to <see cref="Log"/>, if it is installed.</summary>
    public bool Debug { get => Native.debug; set => Native.debug = value; }

    /// <summary>Paths to keep off.</summary>
    public Restrictions Restrictions { get; set; }

    /// <summary>Raise <see cref="Wall.FramePresented"/>.</summary>
    public bool ReportFrames { get => Native.report_frames; set => Native.report_frames = value; }

    /// <summary>Your own drawing with the wall's device.</summary>
    public DrawHook? Hook { get; set; }

    /// <summary>Call the hook for <see cref="HookStage.Under"/> too, which costs a pass over the target.</summary>
    public bool HookUnder { get => Native.hook_under; set => Native.hook_under = value; }

    /// <summary>Gets the log, in order and a moment later, on <see cref="EventContext"/> or the thread pool.</summary>
    public Action<LogSeverity, string>? Log { get; set; }

    /// <summary>Where the events of the wall and its media are posted. Default: they run on the library's threads.</summary>
    public SynchronizationContext? EventContext { get; set; }

    /// <summary>A copy that can be changed on its own.</summary>
    public WallOptions Clone() => (WallOptions)MemberwiseClone();
}

/// <summary>The settings of a wall that may change while it runs. Zero means the default.</summary>
public sealed class WallStyle
{
    internal vw_wall_style Native;

    /// <summary>Of the grid. Default: what gives the tiles most room.</summary>
    public int Columns { get => Native.columns; set => Native.columns = value; }

    /// <summary>Of the grid, at least; more are added when tiles need them.</summary>
    public int Rows { get => Native.rows; set => Native.rows = value; }

    /// <summary>Pixels between cells.</summary>
    public int Gap { get => Native.gap; set => Native.gap = value; }

    /// <summary>Its alpha is not read. Default: black.</summary>
    public Color Background { get => Native.background; set => Native.background = value; }

    /// <summary>No background at all, for targets that you blend.</summary>
    public bool Transparent { get => Native.transparent; set => Native.transparent = value; }

    /// <summary>Of overlays and marks, up to 16. Default: the window's DPI over 96.</summary>
    public float Scale { get => Native.scale; set => Native.scale = value; }

    /// <summary>Draw at every refresh, changed or not, for an animated hook.</summary>
    public bool Continuous { get => Native.continuous; set => Native.continuous = value; }
}
