namespace Vidwall;

/// <summary>
/// The library's memory for one frame, from <see cref="VideoStream.Acquire"/>. It outlives its stream and any device.
/// Copies of it share the memory, and disposing any of them disposes all.
/// </summary>
public readonly unsafe struct FrameBuffer : IDisposable
{
    private readonly Lease? lease;
    private readonly long turn;

    internal FrameBuffer(nint buffer, in vw_frame layout)
    {
        lease = Pool<Lease>.Take();
        (lease.Buffer, lease.Layout, turn) = (buffer, layout, lease.Turn);
    }

    private Lease Current => lease?.Turn == turn ? lease : throw new ObjectDisposedException(nameof(FrameBuffer));

    /// <summary>One of its planes, counted from zero in their format's order. Its content starts undefined.</summary>
    public Plane GetPlane(int plane)
    {
        var (data, _, length) = Describe(plane);
        return new(data, (int)length);
    }

    /// <summary>The bytes from a row of a plane to the next.</summary>
    public int GetPitch(int plane) => Describe(plane).Pitch;

#if NET
    /// <summary>One of its planes, to be used only until the buffer is disposed.</summary>
    public Span<byte> GetSpan(int plane)
    {
        var (data, _, length) = Describe(plane);
        return new((void*)data, (int)length);
    }

#endif
    /// <summary>Gives up your use of the memory, whether it was committed or not.</summary>
    public void Dispose()
    {
        if (lease is null)
            return;
        lock (lease)
        {
            if (lease.Turn != turn)
                return;
            lease.Turn++;
            lease.Release();
        }
        Pool<Lease>.Return(lease);
    }

    internal void CommitTo(StreamHandle stream, vw_frame* frame)
    {
        lock (Current)
        {
            var held = Current;
            (frame->planes, frame->pitches, frame->lengths) = (held.Layout.planes, held.Layout.pitches, held.Layout.lengths);
            Core.vw_stream_commit_sized(stream, frame, (nuint)sizeof(vw_frame), held.Buffer).Check();
        }
    }

    private (nint Data, int Pitch, nuint Length) Describe(int plane)
    {
        ref var layout = ref Current.Layout;
        (nint Data, int, nuint) found = plane switch
        {
            0 => (layout.planes.First, layout.pitches.First, layout.lengths.First),
            1 => (layout.planes.Second, layout.pitches.Second, layout.lengths.Second),
            2 => (layout.planes.Third, layout.pitches.Third, layout.lengths.Third),
            _ => default,
        };
        return found.Data != 0 ? found : throw new ArgumentOutOfRangeException(nameof(plane), "The format has no such plane.");
    }

    // A SafeHandle cannot be used twice, so one for each frame would be garbage. This is used again and again, and
    // counts its turns so that a stale FrameBuffer is told from the present one.
    private sealed class Lease
    {
        public nint Buffer;
        public vw_frame Layout;
        public long Turn;

        ~Lease() => Release();

        public void Release()
        {
            Core.vw_buffer_release(Buffer);
            Buffer = 0;
        }
    }
}
