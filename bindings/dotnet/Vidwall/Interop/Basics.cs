namespace Vidwall.Interop;

/// <summary>C's bool. A struct that holds .NET's own cannot be passed by pointer on .NET Framework.</summary>
internal struct CBool
{
    private byte value;

    public static implicit operator CBool(bool truth) => new() { value = truth ? (byte)1 : (byte)0 };

    public static implicit operator bool(CBool truth) => truth.value != 0;
}

// C arrays of three. They are not one generic type, as .NET Framework does not promise to marshal those.
internal record struct ThreePoints(vw_point First, vw_point Second, vw_point Third);

internal record struct ThreePointers(nint First, nint Second, nint Third);

internal record struct ThreeInts(int First, int Second, int Third);

internal record struct ThreeSizes(nuint First, nuint Second, nuint Third);

/// <summary>The C type that an enum or a handle stands for.</summary>
[AttributeUsage(AttributeTargets.Enum | AttributeTargets.Class)]
internal sealed class CNameAttribute(string name) : Attribute
{
    public string Name => name;
}

/// <summary>Excuses a C function or field from the test that the binding uses every one.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Method)]
internal sealed class NotNeededAttribute(string reason) : Attribute
{
    public string Reason => reason;
}

/// <summary>Between <see cref="TimeSpan"/> and the library's nanoseconds.</summary>
internal static class Nanoseconds
{
    private const long PerTick = 100, None = long.MinValue, Forever = long.MaxValue;

    public static long From(TimeSpan? time) => time?.Ticks switch
    {
        null => None,
        > Forever / PerTick => Forever,
        < None / PerTick => None + 1,
        long ticks => ticks * PerTick,
    };

    public static long FromTimeout(TimeSpan timeout) => timeout == Timeout.InfiniteTimeSpan ? Forever : From(timeout);

    // Rounds up, so that seeking to a frame's own position gives that frame and not the one before.
    public static TimeSpan ToTime(long time) => new((time / PerTick) + (time % PerTick > 0 ? 1 : 0));

    public static TimeSpan? ToOptionalTime(long time) => time == None ? null : ToTime(time);
}

internal static class Checks
{
    public static void Check(this Result result)
    {
        if (result != Result.Ok)
            throw VidwallException.Last(result);
    }

    /// <summary>False for the failure that the caller expects; throws for the others.</summary>
    public static bool Unless(this Result result, Result expected)
    {
        if (result != expected)
            result.Check();
        return result == Result.Ok;
    }

    public static T NotNull<T>(T? argument, string name) where T : class => argument ?? throw new ArgumentNullException(name);
}
