namespace Vidwall;

/// <summary>How a <see cref="Media"/> is opened. Zero, or null, means the default.</summary>
public sealed class MediaOptions
{
    internal vw_media_desc Native;

    /// <summary>For <see cref="MediaStatus.Name"/>. Default: the file's name, or the URL without secrets.</summary>
    public string? Name { get; set; }

    /// <summary>File or camera.</summary>
    public MediaKind Kind { get => Native.kind; set => Native.kind = value; }

    /// <summary>Do not give the stream a tile in the wall's grid.</summary>
    public bool NoTile { get => Native.no_tile; set => Native.no_tile = value; }

    /// <summary>Of YUV pictures. Default: as tagged.</summary>
    public YuvMatrix Matrix { get => Native.matrix; set => Native.matrix = value; }

    /// <summary>Of YUV and grey pictures. Default: as tagged.</summary>
    public SampleRange Range { get => Native.range; set => Native.range = value; }

    /// <summary>Whether its sound plays.</summary>
    public Sound Sound { get => Native.sound; set => Native.sound = value; }

    /// <summary>Whether it is decoded on the GPU.</summary>
    public HardwareDecoding HardwareDecoding { get => Native.hwdec; set => Native.hwdec = value; }

    /// <summary>Accept any TLS certificate.</summary>
    public bool Insecure { get => Native.insecure; set => Native.insecure = value; }

    /// <summary>A PEM file of the certificates to trust. Default: the system's.</summary>
    public string? TrustedCertificates { get; set; }

    /// <summary>For a file of headerless frames without padding. Default: the file says.</summary>
    public FrameFormat RawFormat { get => Native.raw_format; set => Native.raw_format = value; }

    /// <summary>Of raw frames.</summary>
    public int RawWidth { get => Native.raw_width; set => Native.raw_width = value; }

    /// <summary>Of raw frames.</summary>
    public int RawHeight { get => Native.raw_height; set => Native.raw_height = value; }

    /// <summary>Raw frames a second. Default: 25.</summary>
    public double RawRate { get => Native.raw_rate; set => Native.raw_rate = value; }

    /// <summary>Start a file again at its end.</summary>
    public bool Loop { get => Native.loop; set => Native.loop = value; }

    /// <summary>Open a file paused.</summary>
    public bool Paused { get => Native.paused; set => Native.paused = value; }

    /// <summary>The position to open a file at.</summary>
    public TimeSpan Start { get => Nanoseconds.ToTime(Native.start); set => Native.start = Nanoseconds.From(value); }

    /// <summary>Another file, whose position, pause, speed and loop this one shares.</summary>
    public Media? InStepWith { get; set; }

    /// <summary>Open a file in the background like a camera, and report failure as a state.</summary>
    public bool NoWait { get => Native.no_wait; set => Native.no_wait = value; }

    /// <summary>Default: the subtitle file of the same name beside it, or else its own text subtitles.</summary>
    public string? SubtitleFile { get; set; }

    /// <summary>Keep subtitles off the tile; their events still come.</summary>
    public bool HideSubtitles { get => Native.hide_subtitles; set => Native.hide_subtitles = value; }

    /// <summary>The URL of a smaller picture from the same camera.</summary>
    public string? Substream { get; set; }

    /// <summary>The longest that a camera's frame waits. Default: 200 ms.</summary>
    public TimeSpan MaxLatency
    {
        get => Nanoseconds.ToTime(Native.max_latency);
        set => Native.max_latency = Nanoseconds.From(value);
    }

    /// <summary>This long without a picture, a camera is frozen. Default: 2 s.</summary>
    public TimeSpan FrozenAfter
    {
        get => Nanoseconds.ToTime(Native.frozen_after);
        set => Native.frozen_after = Nanoseconds.From(value);
    }

    /// <summary>Do not dim a camera's tile and say on it what is wrong.</summary>
    public bool HideStatus { get => Native.hide_status; set => Native.hide_status = value; }

    /// <summary>Gets the log, FFmpeg's too, as <see cref="WallOptions.Log"/> does.</summary>
    public Action<LogSeverity, string>? Log { get; set; }
}
