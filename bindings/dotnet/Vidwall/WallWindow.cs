namespace Vidwall;

/// <summary>A window for a wall to draw in. The default is none: offscreen.</summary>
public readonly struct WallWindow
{
    private readonly vw_window native;
    private readonly string? displayName;

    private WallWindow(WindowKind kind, nint handle, nint display = 0, string? name = null) =>
        (native, displayName) = (new() { kind = kind, display = display, handle = (nuint)handle }, name);

    /// <summary>Any HWND. The wall covers its client area, lets all input through, and follows its size and DPI.</summary>
    public static WallWindow Win32(IntPtr hwnd) => new(WindowKind.Win32, hwnd);

    /// <summary>A window that the X server already knows, on the named display or else on $DISPLAY.</summary>
    public static WallWindow X11(uint id, string? displayName = null) => new(WindowKind.X11, (nint)id, name: displayName);

    /// <summary>A wl_display and a wl_surface, which must outlive their use. Size it with <see cref="Wall.Resize"/>.</summary>
    public static WallWindow Wayland(IntPtr display, IntPtr surface) => new(WindowKind.Wayland, surface, display);

    internal unsafe vw_window ToNative(Scratch scratch) =>
        displayName is null ? native : native with { display = (nint)scratch.Text(displayName) };
}
