namespace Vidwall;

/// <summary>
/// A bounded queue of frames, of which walls show the one that is due. Every member works on any thread, and no way
/// of giving a frame allocates managed memory.
/// </summary>
public sealed unsafe partial class VideoStream : IDisposable
{
    internal readonly StreamHandle Handle;

    // Null for a media's stream, which that media owns.
    private readonly CallbackKey? key;

    internal VideoStream(Wall wall, StreamOptions options)
    {
        key = new(this);
        using var clock = new HandleUse(options.Clock?.Handle);
        var desc = options.Native with { clock = clock.Pointer, user = key.Value };
        Core.vw_stream_create_sized(wall.Handle, &desc, (nuint)sizeof(vw_stream_desc), out Handle).Check();
        (Clock, Tile) = AdoptParts(wall);
    }

    internal VideoStream(Wall wall, StreamHandle borrowed)
    {
        Handle = borrowed;
        (Clock, Tile) = AdoptParts(wall);
    }

    /// <summary>The tile that it was made with; null with <see cref="StreamOptions.NoTile"/>.</summary>
    public Tile? Tile { get; }

    /// <summary>Its clock, for pause and rate.</summary>
    public Clock Clock { get; }

    /// <summary>Anything of yours.</summary>
    public object? Tag { get; set; }

    /// <summary>Whether it, or the media that it belongs to, has been disposed.</summary>
    public bool IsDisposed => Handle.IsDisposed;

    /// <summary>Waits until giving a frame would not have to.</summary>
    /// <returns>False if the time ran out.</returns>
    public bool WaitForRoom(TimeSpan timeout) =>
        Core.vw_stream_wait_for_room(Handle, Nanoseconds.FromTimeout(timeout)).Unless(Result.Timeout);

    /// <summary>For seeking and changing source: discards the queue, and forgets the timestamps so far.</summary>
    public void Flush(FlushMode mode = FlushMode.KeepPicture) => Core.vw_stream_flush(Handle, mode).Check();

    /// <summary>Replaces the marks shown with every frame.</summary>
    public void SetMarks(IReadOnlyList<Mark>? marks)
    {
        using var scratch = Scratch.Rent();
        Core.vw_stream_set_marks(Handle, Mark.ToNative(scratch, marks, out int count), count).Check();
    }

    /// <summary>Its counters and picture.</summary>
    public StreamStats GetStats()
    {
        vw_stream_stats stats;
        Core.vw_stream_get_stats_sized(Handle, &stats, (nuint)sizeof(vw_stream_stats)).Check();
        return new(stats);
    }

    /// <summary>
    /// Stops producers: calls that give a frame, waiting or yet to come, throw <see cref="Result.Closed"/>. What is
    /// queued still plays.
    /// </summary>
    public void Close()
    {
        using var open = new HandleUse(Handle);
        Core.vw_stream_close(open.Pointer);
    }

    /// <summary>Closes it, and removes its tiles from every wall. It does nothing to a <see cref="Media.Stream"/>.</summary>
    public void Dispose()
    {
        if (key != null)
            Release();
    }

    internal void Release()
    {
        if (!Handle.BeginDispose())
            return;
        // A producer that is waiting for room holds the handle open.
        Close();
        Clock.Handle.Dispose();
        Handle.Dispose();
    }

    private (Clock, Tile?) AdoptParts(Wall wall)
    {
        var clock = new Clock(Handle.Lend<ClockHandle>(Core.vw_stream_clock(Handle)));
        ulong tile = Core.vw_stream_tile(Handle);
        return (clock, tile == 0 ? null : wall.Contents.Add(new Tile(wall, tile, this)));
    }
}
