using System.Collections.Concurrent;

namespace Vidwall.Interop;

/// <summary>
/// The `user` of a callback: a number, never an address, so that a late call finds nothing and not something else.
/// It does not keep its target alive, which can therefore be finalised.
/// </summary>
internal sealed class CallbackKey
{
    private static readonly ConcurrentDictionary<long, object> Targets = new();
    private static int last;

    public CallbackKey(object target) => Targets[Value] = new WeakReference(target);

    ~CallbackKey() => Forget(Value);

    public nint Value { get; } = Interlocked.Increment(ref last);

    public static object? Find(nint key) =>
        Targets.TryGetValue(key, out object? target) && target is WeakReference weak ? weak.Target : target;

    public static void Forget(nint key) => Targets.TryRemove(key, out _);

    /// <summary>Keeps the target alive until it is forgotten.</summary>
    public void Hold(object target) => Targets[Value] = target;
}
