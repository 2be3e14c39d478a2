namespace Vidwall;

/// <summary>A wall at one moment.</summary>
public readonly struct WallStats
{
    private readonly vw_wall_stats Native;

    internal WallStats(in vw_wall_stats native) => Native = native;

    /// <summary>The GPU in use.</summary>
    public Adapter Adapter => new(Native.adapter);

    /// <summary>The target's size in pixels.</summary>
    public Size Size => new(Native.width, Native.height);

    /// <summary>The graphics API in use.</summary>
    public Backend Backend => Native.backend;

    /// <summary>Whether the device works.</summary>
    public WallState State => Native.state;

    /// <summary>Of overlays and marks.</summary>
    public float Scale => Native.scale;

    /// <summary>What draws are paced by; zero for a manual wall without a rate.</summary>
    public TimeSpan RefreshPeriod => Nanoseconds.ToTime(Native.refresh_period);

    /// <summary>Draws that reached the GPU.</summary>
    public long Draws => (long)Native.draws;

    /// <summary>Of video and background; unchanged ones are not drawn again.</summary>
    public long PixelsDrawn => (long)Native.pixels_drawn;

    /// <summary>Of frames and bitmaps.</summary>
    public long BytesUploaded => (long)Native.bytes_uploaded;

    /// <summary>By the wall's workers into upload memory.</summary>
    public long BytesCopied => (long)Native.bytes_copied;

    /// <summary>Texts, lines and polygons rasterised.</summary>
    public long BitmapsMade => (long)Native.bitmaps_made;

    /// <summary>In buffers and images that the wall made.</summary>
    public long GpuMemoryBytes => (long)Native.gpu_memory_bytes;

    /// <summary>Devices lost.</summary>
    public long Losses => (long)Native.losses;

    /// <summary>Times that the picture came back after a loss.</summary>
    public long Recoveries => (long)Native.recoveries;

    /// <summary>From noticing the last loss to the picture being complete again.</summary>
    public TimeSpan LastRecovery => Nanoseconds.ToTime(Native.last_recovery);

    /// <summary>Devices keep dying, so tiles are drawn at <see cref="Quality.Fast"/> for now.</summary>
    public bool QualityLowered => Native.quality_lowered;
}

/// <summary>A stream at one moment.</summary>
public readonly struct StreamStats
{
    private readonly vw_stream_stats Native;

    internal StreamStats(in vw_stream_stats native) => Native = native;

    /// <summary>Of the picture's crop.</summary>
    public Size Size => new(Native.width, Native.height);

    /// <summary>After pixel aspect and rotation.</summary>
    public Size DisplaySize => new(Native.display_width, Native.display_height);

    /// <summary>Frames accepted: shown, dropped, flushed and queued together.</summary>
    public long Received => (long)Native.received;

    /// <summary>Frames that became the picture.</summary>
    public long Shown => (long)Native.shown;

    /// <summary>Frames that were overtaken before their turn.</summary>
    public long Dropped => (long)Native.dropped;

    /// <summary>Frames that a flush discarded.</summary>
    public long Flushed => (long)Native.flushed;

    /// <summary>Frames waiting.</summary>
    public int Queued => Native.queued;

    /// <summary>Of the picture; <see cref="FrameFormat.None"/> while there is none.</summary>
    public FrameFormat Format => Native.format;

    /// <summary>Of the picture.</summary>
    public TimeSpan? Timestamp => Nanoseconds.ToOptionalTime(Native.pts);

    /// <summary>Of the first frame waiting.</summary>
    public TimeSpan? NextTimestamp => Nanoseconds.ToOptionalTime(Native.next_pts);

    /// <summary>The time of the draw that brought the picture.</summary>
    public TimeSpan? ShownAt => Nanoseconds.ToOptionalTime(Native.shown_at);

    /// <summary>How long a live picture had waited by then.</summary>
    public TimeSpan Latency => Nanoseconds.ToTime(Native.latency);

    /// <summary>The time of the first draw after the last live frame.</summary>
    public TimeSpan? LastArrival => Nanoseconds.ToOptionalTime(Native.last_arrival);

    /// <summary>It has had live frames, but none for <see cref="StreamOptions.StaleAfter"/>.</summary>
    public bool Stale => Native.stale;

    /// <summary>Why the picture could not be drawn.</summary>
    public Result Error => Native.error;

    /// <summary>Frame memory that the stream holds.</summary>
    public long MemoryBytes => (long)Native.memory_bytes;

    /// <summary>How many walls it is on.</summary>
    public int Walls => Native.walls;
}
