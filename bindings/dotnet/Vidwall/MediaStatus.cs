namespace Vidwall;

/// <summary>A media at one moment.</summary>
public sealed class MediaStatus
{
    private readonly vw_media_status Native;

    internal unsafe MediaStatus(vw_media_status* native)
    {
        Native = *native;
        Name = Utf8.Read(native->name);
        Message = Utf8.Read(native->message);
        Codec = Utf8.Read(native->codec);
    }

    /// <summary>What to call it. It holds no password or token.</summary>
    public string Name { get; }

    /// <summary>For people: the state in words, and its cause. Empty while all is well.</summary>
    public string Message { get; }

    /// <summary>Of the video, such as "h264".</summary>
    public string Codec { get; }

    /// <summary>Of the picture last decoded, after pixel aspect and rotation; empty before the first.</summary>
    public Size DisplaySize => new(Native.display_width, Native.display_height);

    /// <summary>File or camera.</summary>
    public MediaKind Kind => Native.kind;

    /// <summary>What it is doing.</summary>
    public MediaState State => Native.state;

    /// <summary><see cref="Clock.Now"/> when the state last changed.</summary>
    public TimeSpan Since => Nanoseconds.ToTime(Native.since);

    /// <summary>What is wrong. A damaged file plays on with <see cref="Result.Data"/> here.</summary>
    public Result Error => Native.error;

    /// <summary>As the source states it; zero if unknown.</summary>
    public double FrameRate => Native.frame_rate;

    /// <summary>A file's; during a seek, its target.</summary>
    public TimeSpan Position => Nanoseconds.ToTime(Native.position);

    /// <summary>The longest of the files in step; zero if unknown.</summary>
    public TimeSpan Duration => Nanoseconds.ToTime(Native.duration);

    /// <summary>It can go backwards too.</summary>
    public bool Seekable => Native.seekable;

    /// <summary>A seek is under way.</summary>
    public bool Seeking => Native.seeking;

    /// <summary>It is paused.</summary>
    public bool Paused => Native.paused;

    /// <summary>It starts again at its end.</summary>
    public bool Loop => Native.loop;

    /// <summary>1 is normal.</summary>
    public double Speed => Native.speed;

    /// <summary>What the samples are scaled by.</summary>
    public double Volume => Native.volume;

    /// <summary>It is silenced.</summary>
    public bool Muted => Native.muted;

    /// <summary>Its sound is chosen to play.</summary>
    public bool SoundEnabled => Native.sound;

    /// <summary>The source has a sound track.</summary>
    public bool HasSound => Native.has_sound;

    /// <summary>A sound device is open for it.</summary>
    public bool Audible => Native.audible;

    /// <summary>It has subtitles.</summary>
    public bool HasSubtitles => Native.has_subtitles;

    /// <summary>They are kept off the tile.</summary>
    public bool SubtitlesHidden => Native.subtitles_hidden;

    /// <summary>The camera's smaller feed is playing.</summary>
    public bool OnSubstream => Native.on_substream;

    /// <summary>The last picture was decoded on the GPU.</summary>
    public bool HardwareDecoded => Native.hardware;

    /// <summary>Times that the picture came back on a new connection.</summary>
    public long Reconnects => (long)Native.reconnects;

    /// <summary>Damaged packets and pictures.</summary>
    public long DecodeErrors => (long)Native.decode_errors;

    /// <summary>Frames that were too late to be given to the stream.</summary>
    public long Skipped => (long)Native.skipped;
}
