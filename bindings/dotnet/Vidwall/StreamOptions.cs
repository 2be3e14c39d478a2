namespace Vidwall;

/// <summary>What is fixed when a <see cref="VideoStream"/> is made. Zero, or null, means the default.</summary>
public sealed class StreamOptions
{
    internal vw_stream_desc Native;

    /// <summary>Live, the default, or timed.</summary>
    public StreamMode Mode { get => Native.mode; set => Native.mode = value; }

    /// <summary>Do not give the stream a tile in the wall's grid.</summary>
    public bool NoTile { get => Native.no_tile; set => Native.no_tile = value; }

    /// <summary>Refuses the stream's masks in pixels, for frames that come in several sizes.</summary>
    public bool NoPixelMasks { get => Native.no_pixel_masks; set => Native.no_pixel_masks = value; }

    /// <summary>Frames that may wait. Default: 8 if live, 4 if timed.</summary>
    public int QueueLength { get => Native.queue_length; set => Native.queue_length = value; }

    /// <summary>Streams that share a clock stay in step. Default: one of its own.</summary>
    public Clock? Clock { get; set; }

    /// <summary>The longest that a live frame waits. Default: 200 ms.</summary>
    public TimeSpan MaxLatency
    {
        get => Nanoseconds.ToTime(Native.max_latency);
        set => Native.max_latency = Nanoseconds.From(value);
    }

    /// <summary>This long without a live frame is stale. Default: 2 s.</summary>
    public TimeSpan StaleAfter
    {
        get => Nanoseconds.ToTime(Native.stale_after);
        set => Native.stale_after = Nanoseconds.From(value);
    }

    /// <summary>A longer step between timestamps is a jump, and is closed up. Default: 10 s.</summary>
    public TimeSpan MaxGap
    {
        get => Nanoseconds.ToTime(Native.max_gap);
        set => Native.max_gap = Nanoseconds.From(value);
    }
}
