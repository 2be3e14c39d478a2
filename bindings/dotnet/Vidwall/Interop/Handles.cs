namespace Vidwall.Interop;

/// <summary>
/// A native object. The runtime counts the calls that are using it and frees it after the last, so disposal may race
/// with anything. One that depends on another counts as a user of that, which also orders their finalisation.
/// </summary>
internal abstract class NativeHandle() : SafeHandle(IntPtr.Zero, ownsHandle: true)
{
    private NativeHandle? parent;
    private bool borrowed;
    private int disposing;

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Unlike <see cref="SafeHandle.IsClosed"/>, also while calls are still using it.</summary>
    public bool IsDisposed => Volatile.Read(ref disposing) != 0;

    /// <summary>A handle to a part of this object, which this one frees.</summary>
    public T Lend<T>(nint part) where T : NativeHandle, new()
    {
        var lent = new T { borrowed = true };
        lent.DependOn(this);
        lent.SetHandle(part);
        return lent;
    }

    public void DependOn(NativeHandle other)
    {
        bool added = false;
        other.DangerousAddRef(ref added);
        parent = other;
    }

    /// <summary>True for the first caller alone, who goes on to dispose it.</summary>
    public bool BeginDispose() => Interlocked.Exchange(ref disposing, 1) == 0;

    protected abstract void Destroy();

    protected sealed override bool ReleaseHandle()
    {
        if (!borrowed)
            Destroy();
        parent?.DangerousRelease();
        return true;
    }
}

/// <summary>Keeps a handle open while its pointer is in a struct, where the runtime does not see it.</summary>
internal readonly ref struct HandleUse
{
    private readonly NativeHandle? handle;

    public HandleUse(NativeHandle? handle)
    {
        bool added = false;
        handle?.DangerousAddRef(ref added);
        this.handle = handle;
    }

    public nint Pointer => handle?.DangerousGetHandle() ?? IntPtr.Zero;

    public void Dispose() => handle?.DangerousRelease();
}

[CName("vw_wall")]
internal sealed class WallHandle : NativeHandle
{
    protected override void Destroy() => Core.vw_wall_destroy(handle);
}

[CName("vw_stream")]
internal sealed class StreamHandle : NativeHandle
{
    protected override void Destroy() => Core.vw_stream_destroy(handle);
}

[CName("vw_clock")]
internal sealed class ClockHandle : NativeHandle
{
    protected override void Destroy() => Core.vw_clock_destroy(handle);
}

[CName("vw_buffer")]
internal sealed class BufferHandle : NativeHandle
{
    protected override void Destroy() => Core.vw_buffer_release(handle);
}

[CName("vw_canvas")]
internal sealed class CanvasHandle : NativeHandle
{
    protected override void Destroy() => Core.vw_canvas_destroy(handle);
}

[CName("vw_media")]
internal sealed class MediaHandle : NativeHandle
{
    protected override void Destroy() => Player.vw_media_close(handle);
}
