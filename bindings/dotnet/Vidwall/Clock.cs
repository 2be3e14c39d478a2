namespace Vidwall;

/// <summary>
/// Turns the time at which a wall draws into a position among timestamps. Streams that share one stay in step.
/// A new clock starts at the first frame shown by it.
/// </summary>
public sealed class Clock : IDisposable
{
    internal readonly ClockHandle Handle;
    private readonly bool owned;

    /// <summary>Makes a clock for <see cref="StreamOptions.Clock"/>.</summary>
    public Clock()
    {
        Core.vw_clock_create(out Handle).Check();
        owned = true;
    }

    internal Clock(ClockHandle borrowed) => Handle = borrowed;

    /// <summary>The monotonic time by which render threads draw and media play.</summary>
    public static TimeSpan Now => Nanoseconds.ToTime(Core.vw_now());

    /// <summary>Says that the clock reads a position at a time, and runs on from there.</summary>
    /// <param name="position">Null restarts the clock at the next frame shown.</param>
    /// <param name="at">On the scale of <see cref="Now"/>, or of a manual wall's draws. Null: the next draw.</param>
    public void Set(TimeSpan? position, TimeSpan? at = null) =>
        Core.vw_clock_set(Handle, Nanoseconds.From(position), Nanoseconds.From(at)).Check();

    /// <summary>What it reads at a time; null before it has started.</summary>
    public TimeSpan? GetPosition(TimeSpan at) =>
        Nanoseconds.ToOptionalTime(Core.vw_clock_position(Handle, Nanoseconds.From(at)));

    /// <summary>From the next draw. A paused live stream keeps its picture and drops what arrives.</summary>
    public void SetPaused(bool paused) => Core.vw_clock_set_paused(Handle, paused).Check();

    /// <summary>From the next draw; 1 is normal, from 0.01 to 100. Live streams ignore it.</summary>
    public void SetRate(double rate) => Core.vw_clock_set_rate(Handle, rate).Check();

    /// <summary>Gives it up; streams that use it keep it running. It does nothing to a <see cref="VideoStream.Clock"/>.</summary>
    public void Dispose()
    {
        if (owned)
            Handle.Dispose();
    }
}
