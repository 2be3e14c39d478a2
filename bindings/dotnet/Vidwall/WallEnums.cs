namespace Vidwall;

/// <summary>How a call into the library went.</summary>
[CName("vw_result")]
public enum Result
{
    /// <summary>It worked.</summary>
    Ok,
    /// <summary>A setting or argument is wrong; the message names it.</summary>
    Argument,
    /// <summary>Past one of the <see cref="Limits"/>, or one of the device's.</summary>
    Limit,
    /// <summary>Out of memory on the CPU or the GPU.</summary>
    Memory,
    /// <summary>This build, back end or device cannot do it.</summary>
    Unsupported,
    /// <summary>Not possible at this moment; the message says why.</summary>
    State,
    /// <summary>No such tile, overlay, adapter or file.</summary>
    NotFound,
    /// <summary>The wait ran out, or the other side of a shared texture holds it.</summary>
    Timeout,
    /// <summary>The stream was closed.</summary>
    Closed,
    /// <summary>The GPU is gone for now; the wall is rebuilding.</summary>
    DeviceLost,
    /// <summary>The window cannot be drawn to.</summary>
    SurfaceLost,
    /// <summary>The other side of a shared texture died.</summary>
    PeerGone,
    /// <summary>A file or connection could not be read or written.</summary>
    IO,
    /// <summary>A file's content cannot be decoded.</summary>
    Data,
}

/// <summary>How much a line of the log matters.</summary>
[CName("vw_log_level")]
public enum LogSeverity
{
    /// <summary>Something failed.</summary>
    Error,
    /// <summary>Something works less well than it should.</summary>
    Warning,
    /// <summary>Something happened.</summary>
    Info,
    /// <summary>Detail.</summary>
    Debug,
}

/// <summary>A graphics API.</summary>
[CName("vw_backend")]
public enum Backend
{
    /// <summary>Direct3D 11 on Windows, Vulkan elsewhere.</summary>
    Auto,
    /// <summary>Vulkan.</summary>
    Vulkan,
    /// <summary>Direct3D 11.</summary>
    D3D11,
    /// <summary>Direct3D 12.</summary>
    D3D12,
}

/// <summary>What sort of GPU an adapter is.</summary>
[CName("vw_adapter_kind")]
public enum AdapterKind
{
    /// <summary>It has its own memory.</summary>
    Discrete,
    /// <summary>It shares the CPU's memory.</summary>
    Integrated,
    /// <summary>Virtual, or unknown.</summary>
    Other,
    /// <summary>The CPU stands in for it.</summary>
    Software,
}

/// <summary>A window system.</summary>
[CName("vw_window_kind")]
internal enum WindowKind
{
    None,
    Win32,
    X11,
    Wayland,
}

/// <summary>Whether a wall renders into a texture for <see cref="Wall.Export"/>.</summary>
[CName("vw_sharing")]
public enum Sharing
{
    /// <summary>It does not.</summary>
    None,
    /// <summary>By an NT handle on Direct3D 11, and by file descriptors on Vulkan.</summary>
    Handle,
    /// <summary>On Direct3D 11, for readers as old as Direct3D 10.1.</summary>
    LegacyHandle,
}

/// <summary>Keeps a wall off some of its paths: for tests, and for getting around a driver's bug.</summary>
[Flags]
[CName("vw_restriction")]
public enum Restrictions
{
    /// <summary>Every path may be used.</summary>
    None = 0,
    /// <summary>Draw tiles with fragment shaders.</summary>
    NoCompute = 1,
    /// <summary>Copy frames to upload memory; do not let the GPU read them.</summary>
    NoImport = 2,
    /// <summary>Move frames to device memory on integrated GPUs too.</summary>
    NoInPlace = 4,
    /// <summary>Direct3D 11 at feature level 10_0.</summary>
    FeatureLevel10 = 8,
    /// <summary>Draw every tile with shaders on a software adapter too.</summary>
    NoCpuScaling = 16,
}

/// <summary>Whether a wall has a working device.</summary>
[CName("vw_wall_state")]
public enum WallState
{
    /// <summary>It has.</summary>
    Running,
    /// <summary>It has lost its device.</summary>
    Lost,
    /// <summary>It is making a new one.</summary>
    Resetting,
}

/// <summary>Which of the events of <see cref="Wall"/> was raised.</summary>
[CName("vw_event_kind")]
public enum WallEventKind
{
    /// <summary>See <see cref="Wall.DeviceLost"/>.</summary>
    DeviceLost,
    /// <summary>See <see cref="Wall.DeviceNeeded"/>.</summary>
    DeviceNeeded,
    /// <summary>See <see cref="Wall.DeviceRestored"/>.</summary>
    DeviceRestored,
    /// <summary>See <see cref="Wall.QualityLowered"/>.</summary>
    QualityLowered,
    /// <summary>See <see cref="Wall.WindowLost"/>.</summary>
    WindowLost,
    /// <summary>See <see cref="Wall.StreamStale"/>.</summary>
    StreamStale,
    /// <summary>See <see cref="Wall.StreamResumed"/>.</summary>
    StreamResumed,
    /// <summary>See <see cref="Wall.StreamFailed"/>.</summary>
    StreamFailed,
    /// <summary>See <see cref="Wall.FramePresented"/>.</summary>
    FramePresented,
    /// <summary>See <see cref="Wall.SharedPeer"/>.</summary>
    SharedPeer,
    /// <summary>See <see cref="Wall.SharedReplaced"/>.</summary>
    SharedReplaced,
    /// <summary>Ends the native callbacks, and is never raised.</summary>
    Destroyed,
}

/// <summary>Why a <see cref="DrawHook"/> is called.</summary>
[CName("vw_hook_stage")]
public enum HookStage
{
    /// <summary>A device is ready: make your resources.</summary>
    Created,
    /// <summary>The target has its first size or format, or a new one.</summary>
    Resized,
    /// <summary>Draw what shows where there is no video.</summary>
    Under,
    /// <summary>Draw on top of everything.</summary>
    Over,
    /// <summary>Draw the content of an overlay, which is cleared to transparent.</summary>
    Layer,
    /// <summary>The device is idle and about to go: release all that you made on it.</summary>
    Lost,
}
