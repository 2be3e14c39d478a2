namespace Vidwall;

// Events run on WallOptions.EventContext, or else on the thread that draws, between draws.
public sealed partial class Wall
{
    /// <summary>The wall has let go of its device, and is rebuilding.</summary>
    public event EventHandler<WallEvent>? DeviceLost;

    /// <summary>The lost device was yours: call <see cref="SetDevice"/>.</summary>
    public event EventHandler<WallEvent>? DeviceNeeded;

    /// <summary>The picture is back. Lent textures must be made and drawn again.</summary>
    public event EventHandler<WallEvent>? DeviceRestored;

    /// <summary>Devices keep dying, so tiles are drawn at <see cref="Quality.Fast"/> for now.</summary>
    public event EventHandler<WallEvent>? QualityLowered;

    /// <summary>The window is gone. Streams run on until <see cref="SetWindow"/>.</summary>
    public event EventHandler<WallEvent>? WindowLost;

    /// <summary>A live stream has had no frame for <see cref="StreamOptions.StaleAfter"/>.</summary>
    public event EventHandler<WallEvent>? StreamStale;

    /// <summary>A stale stream has frames again.</summary>
    public event EventHandler<WallEvent>? StreamResumed;

    /// <summary>A stream's picture could not be drawn. Its next frame is tried as usual.</summary>
    public event EventHandler<WallEvent>? StreamFailed;

    /// <summary>A frame was shown; only with <see cref="WallOptions.ReportFrames"/>.</summary>
    public event EventHandler<WallEvent>? FramePresented;

    /// <summary>
    /// The other side of a shared texture has held it for a second (<see cref="Result.Timeout"/>), has died
    /// (<see cref="Result.PeerGone"/>), or is back (<see cref="Result.Ok"/>).
    /// </summary>
    public event EventHandler<WallEvent>? SharedPeer;

    /// <summary>After a resize, a loss or a dead reader: <see cref="Export"/> the new texture.</summary>
    public event EventHandler<WallEvent>? SharedReplaced;

    internal void Deliver(WallEvent happened)
    {
        if (EventContext is null)
            Raise(happened);
        else
            Post(EventContext, happened);
    }

    // On its own, so that only posting allocates a closure.
    private void Post(SynchronizationContext context, WallEvent happened) => context.Post(_ => Raise(happened), null);

    private void Raise(WallEvent happened)
    {
        var handlers = happened.Kind switch
        {
            WallEventKind.DeviceLost => DeviceLost,
            WallEventKind.DeviceNeeded => DeviceNeeded,
            WallEventKind.DeviceRestored => DeviceRestored,
            WallEventKind.QualityLowered => QualityLowered,
            WallEventKind.WindowLost => WindowLost,
            WallEventKind.StreamStale => StreamStale,
            WallEventKind.StreamResumed => StreamResumed,
            WallEventKind.StreamFailed => StreamFailed,
            WallEventKind.FramePresented => FramePresented,
            WallEventKind.SharedPeer => SharedPeer,
            WallEventKind.SharedReplaced => SharedReplaced,
            _ => null,
        };
        if (handlers != null && !IsDisposed)
            handlers(this, happened);
    }
}

/// <summary>What happened to a wall.</summary>
public readonly struct WallEvent
{
    internal unsafe WallEvent(vw_event* native)
    {
        (Kind, Result, Message) = (native->kind, native->result, Utf8.Read(native->message));
        (Time, Timestamp) = (Nanoseconds.ToTime(native->time), Nanoseconds.ToOptionalTime(native->pts));
        object? owner = CallbackKey.Find(native->stream_user);
        Stream = owner as VideoStream ?? (owner as Media)?.Stream;
    }

    /// <summary>Which event it is.</summary>
    public WallEventKind Kind { get; }

    /// <summary>What is wrong, if anything.</summary>
    public Result Result { get; }

    /// <summary>The cause in words, or empty.</summary>
    public string Message { get; }

    /// <summary>Of the draw; for a presented frame, the refresh that it is meant for.</summary>
    public TimeSpan Time { get; }

    /// <summary>The stream concerned, if any.</summary>
    public VideoStream? Stream { get; }

    /// <summary>Of a presented frame.</summary>
    public TimeSpan? Timestamp { get; }
}
