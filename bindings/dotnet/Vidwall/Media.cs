using System.Text;

namespace Vidwall;

/// <summary>
/// Plays a file or a camera into a stream, with its sound and subtitles; see <see cref="Wall.Open"/>. It plays until it
/// or its wall is disposed, whether you keep it or not. Every member works on any thread.
/// </summary>
public sealed unsafe class Media : IDisposable, IHasLog
{
    private readonly MediaHandle handle;
    private readonly Wall wall;
    private readonly CallbackKey key;
    private readonly LogQueue? log;
    private volatile bool stopping;

    internal Media(Wall wall, string input, MediaOptions options)
    {
        this.wall = wall;
        log = LogQueue.For(options.Log, wall.EventContext);
        key = new(this);
        using var wallInUse = new HandleUse(wall.Handle);
        handle = Open(input, options);
        handle.DependOn(wall.Handle);
        Stream = new(wall, handle.Lend<StreamHandle>(Player.vw_media_stream(handle)));
        if (wall.Contents.TryAdd(this))
            return;
        Dispose();
        throw new ObjectDisposedException(nameof(Wall));
    }

    /// <summary>
    /// The state or its message has changed. Without a <see cref="WallOptions.EventContext"/> the first change may come
    /// before you can subscribe, so read <see cref="GetStatus"/> afterwards.
    /// </summary>
    public event EventHandler<MediaEvent>? StateChanged;

    /// <summary>There is a new subtitle, or an empty one.</summary>
    public event EventHandler<MediaEvent>? SubtitleChanged;

    /// <summary>For tiles, marks and statistics. The media alone gives it frames, and disposes it.</summary>
    public VideoStream Stream { get; }

    /// <summary>Whether it, or its wall, has been disposed.</summary>
    public bool IsDisposed => stopping;

    /// <summary>A paused camera holds its picture, and resumes live.</summary>
    public bool Paused { get => Read().paused; set => Player.vw_media_set_paused(handle, value).Check(); }

    /// <summary>Of a file; 1 is normal.</summary>
    public double Speed { get => Read().speed; set => Player.vw_media_set_speed(handle, value).Check(); }

    /// <summary>Whether a file starts again at its end.</summary>
    public bool Loop { get => Read().loop; set => Player.vw_media_set_loop(handle, value).Check(); }

    /// <summary>Whether its sound plays. One that is off holds no device and decodes no sound.</summary>
    public bool SoundEnabled { get => Read().sound; set => Player.vw_media_set_sound(handle, value).Check(); }

    /// <summary>Scales the samples; 1 at first.</summary>
    public double Volume { get => Read().volume; set => Player.vw_media_set_volume(handle, value).Check(); }

    /// <summary>Silences it, keeping the volume.</summary>
    public bool Muted { get => Read().muted; set => Player.vw_media_set_muted(handle, value).Check(); }

    /// <summary>Keeps subtitles off the tile.</summary>
    public bool SubtitlesHidden { get => Read().subtitles_hidden; set => Player.vw_media_hide_subtitles(handle, value).Check(); }

    /// <summary>The subtitle file in use, given or found.</summary>
    public string? SubtitleFile
    {
        get
        {
            using var open = new HandleUse(handle);
            return Utf8.ReadOptional(Player.vw_media_subtitle_file(handle));
        }
    }

    /// <summary>The subtitle of this moment as plain text, or empty.</summary>
    public string Subtitle
    {
        get
        {
            using var scratch = Scratch.Rent();
            byte* text = scratch.Allocate<byte>(Limits.MaxTextBytes + 1);
            Player.vw_media_get_subtitle(handle, text, Limits.MaxTextBytes + 1).Check();
            return Utf8.Read(text);
        }
    }

    LogQueue? IHasLog.Log => log;

    /// <summary>Whether an input would be played as a file or as a camera.</summary>
    public static MediaKind KindOf(string input)
    {
        using var scratch = Scratch.Rent();
        return Player.vw_media_kind_of(scratch.Text(input));
    }

    /// <summary>A URL, or text with URLs in it, without their user names, passwords and tokens.</summary>
    public static string Redact(string input)
    {
        using var scratch = Scratch.Rent();
        // The shortest secret grows into three asterisks.
        int size = checked((3 * Encoding.UTF8.GetByteCount(Checks.NotNull(input, nameof(input)))) + 1);
        byte* text = scratch.Allocate<byte>(size);
        Player.vw_media_redact(scratch.Text(input), text, (nuint)size);
        return Utf8.Read(text);
    }

    /// <summary>Its state, position and counters.</summary>
    public MediaStatus GetStatus()
    {
        var status = Read();
        return new(&status);
    }

    /// <summary>Waits until the next draw will have a camera's first picture, or that of a file's last seek or step.</summary>
    /// <returns>False if the time ran out. While the media has failed or is reconnecting, it throws the cause.</returns>
    public bool WaitForPicture(TimeSpan timeout) =>
        Player.vw_media_wait(handle, Nanoseconds.FromTimeout(timeout)).Unless(Result.Timeout);

    /// <summary>Goes to exactly the picture that is due at a position, without waiting.</summary>
    public void Seek(TimeSpan position) => Player.vw_media_seek(handle, Nanoseconds.From(position)).Check();

    /// <summary>Pauses, and goes that many frames on, or back if negative.</summary>
    public void Step(int frames) => Player.vw_media_step(handle, frames).Check();

    /// <summary>Chooses the tile that carries its subtitles and status, and whose size picks the feed.</summary>
    public void SetTile(Tile? tile) => Player.vw_media_set_tile(handle, tile?.Id ?? 0).Check();

    /// <summary>Chooses between a camera's two URLs. The one plays until the other has a picture.</summary>
    public void SetFeed(Feed feed) => Player.vw_media_set_feed(handle, feed).Check();

    /// <summary>Stops for good, without waiting. The picture stays, and <see cref="StateChanged"/> follows.</summary>
    public void Stop()
    {
        using var open = new HandleUse(handle);
        Player.vw_media_stop(open.Pointer);
    }

    /// <summary>
    /// Stops, and removes its tiles. It may be called from its own events, and waits half a second at most for a read
    /// or a handler that is stuck.
    /// </summary>
    public void Dispose()
    {
        BeginDispose();
        EndDispose();
    }

    // In two halves, so that a wall's media wind down together.
    internal void BeginDispose()
    {
        if (!handle.BeginDispose())
            return;
        // Taken before the other half can run, on whichever thread.
        using var open = new HandleUse(handle);
        stopping = true;
        Player.vw_media_stop(open.Pointer);
    }

    internal void EndDispose()
    {
        SpinWait.SpinUntil(() => stopping);
        wall.Contents.Remove(this);
        Stream.Release();
        handle.Dispose();
    }

    internal void Deliver(MediaEventKind kind, MediaEvent happened)
    {
        if (wall.EventContext is { } context)
            context.Post(_ => Raise(kind, happened), null);
        else
            Raise(kind, happened);
    }

    private void Raise(MediaEventKind kind, MediaEvent happened)
    {
        if (!stopping)
            (kind == MediaEventKind.Subtitle ? SubtitleChanged : StateChanged)?.Invoke(this, happened);
    }

    private MediaHandle Open(string input, MediaOptions options)
    {
        using var scratch = Scratch.Rent();
        using var leader = new HandleUse(options.InStepWith?.handle);
        var desc = options.Native with
        {
            input = scratch.Text(input),
            name = scratch.Text(options.Name),
            trusted_certificates = scratch.Text(options.TrustedCertificates),
            subtitle_file = scratch.Text(options.SubtitleFile),
            substream = scratch.Text(options.Substream),
            in_step_with = leader.Pointer,
            log = log is null ? 0 : Callbacks.Log,
            on_event = Callbacks.MediaEvent,
            stream_user = key.Value,
            user = key.Value,
        };
        Player.vw_media_open_sized(wall.Handle, &desc, (nuint)sizeof(vw_media_desc), out var opened).Check();
        return opened;
    }

    private vw_media_status Read()
    {
        vw_media_status status;
        Player.vw_media_get_status_sized(handle, &status, (nuint)sizeof(vw_media_status)).Check();
        return status;
    }
}

/// <summary>What happened to a media.</summary>
public readonly struct MediaEvent
{
    internal unsafe MediaEvent(vw_media_event* native) =>
        (State, Error, Text) = (native->state, native->result, Utf8.Read(native->text));

    /// <summary>What it is doing now.</summary>
    public MediaState State { get; }

    /// <summary>What is wrong, if anything.</summary>
    public Result Error { get; }

    /// <summary>The state's message, or the subtitle.</summary>
    public string Text { get; }
}
