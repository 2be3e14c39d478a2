namespace Vidwall;

/// <summary>How an input is played.</summary>
[CName("vw_media_kind")]
public enum MediaKind
{
    /// <summary>As <see cref="Media.KindOf"/> says.</summary>
    Auto,
    /// <summary>It has a start and an end, and plays every frame by a clock.</summary>
    File,
    /// <summary>It is live, shows the newest frames, and reconnects for ever.</summary>
    Camera,
}

/// <summary>What a media is doing.</summary>
[CName("vw_media_state")]
public enum MediaState
{
    /// <summary>There is no picture yet, and nothing has gone wrong.</summary>
    Opening,
    /// <summary>Playing, or paused.</summary>
    Playing,
    /// <summary>A file is at its end. Its last picture stays, and a seek plays on.</summary>
    Ended,
    /// <summary>A camera is connected but sends no pictures.</summary>
    Frozen,
    /// <summary>A camera is missing, lost or refused, and will be tried again.</summary>
    Reconnecting,
    /// <summary>It has failed for good, or was stopped.</summary>
    Failed,
}

/// <summary>Whether a media starts with its sound on.</summary>
[CName("vw_sound")]
public enum Sound
{
    /// <summary>On for a file, off for a camera.</summary>
    Auto,
    /// <summary>On.</summary>
    On,
    /// <summary>Off.</summary>
    Off,
}

/// <summary>Whether a media is decoded on the GPU.</summary>
[CName("vw_hwdec")]
public enum HardwareDecoding
{
    /// <summary>On the wall's GPU, where the codec, the device and its capacity allow.</summary>
    Auto,
    /// <summary>Never.</summary>
    Off,
}

/// <summary>Which of a camera's two URLs plays.</summary>
[CName("vw_feed")]
public enum Feed
{
    /// <summary>The substream, unless the tile would enlarge it by more than a quarter.</summary>
    Auto,
    /// <summary>The main one.</summary>
    Main,
    /// <summary>The smaller one.</summary>
    Substream,
}

/// <summary>Why a media calls back.</summary>
[CName("vw_media_event_kind")]
internal enum MediaEventKind
{
    State,
    Subtitle,
    Closed,
}
