namespace Vidwall.Interop;

/// <summary>Spare objects, so that a frame allocates none.</summary>
internal static class Pool<T> where T : new()
{
    private static readonly Stack<T> Spares = new();

    public static T Take()
    {
        lock (Spares)
            return Spares.Count > 0 ? Spares.Pop() : new T();
    }

    public static void Return(T spare)
    {
        lock (Spares)
            Spares.Push(spare);
    }
}

/// <summary>What to do when the library is done with a lent frame.</summary>
internal sealed class Loan
{
    private Action<object?>? release;
    private object? state;
    private GCHandle pin;

    /// <summary>Gives the `user` of the release callback.</summary>
    public static nint Begin(Action<object?> release, object? state, byte[]? array)
    {
        var loan = Pool<Loan>.Take();
        (loan.release, loan.state) = (release, state);
        loan.pin = array is null ? default : GCHandle.Alloc(array, GCHandleType.Pinned);
        return (nint)GCHandle.Alloc(loan);
    }

    public static void End(nint user, bool notify = true)
    {
        var self = (GCHandle)user;
        var loan = (Loan)self.Target!;
        self.Free();
        if (loan.pin.IsAllocated)
            loan.pin.Free();
        var (release, state) = (loan.release!, loan.state);
        (loan.release, loan.state) = (null, null);
        Pool<Loan>.Return(loan);
        if (notify)
            release(state);
    }
}

/// <summary>A loan on its way to the library. Unless that takes it, it ends without a word.</summary>
internal ref struct LoanOffer(Action<object?> release, object? state, byte[]? array = null)
{
    private bool taken;

    public nint User { get; } = Loan.Begin(Checks.NotNull(release, nameof(release)), state, array);

    public void Settle(Result result)
    {
        result.Check();
        taken = true;
    }

    public readonly void Dispose()
    {
        if (!taken)
            Loan.End(User, notify: false);
    }
}
