namespace Vidwall;

// The ways of giving a frame.
public sealed unsafe partial class VideoStream
{
    private static nuint FrameSize => (nuint)sizeof(vw_frame);

    /// <summary>Copies a frame whose planes follow each other in an array, and queues it.</summary>
    public void Push(in VideoFrame frame, byte[] data, int offset = 0)
    {
        if ((uint)offset > (uint)Checks.NotNull(data, nameof(data)).Length)
            throw new ArgumentOutOfRangeException(nameof(offset));
        fixed (byte* pixels = data)
            Push(frame, frame.Checked(pixels + offset, data.Length - offset));
    }

    /// <summary>Copies a frame whose planes follow each other in unmanaged memory, and queues it.</summary>
    public void Push(in VideoFrame frame, IntPtr data, int length) => Push(frame, new Plane(data, length));

    /// <summary>Copies a frame from separate planes, in their format's order, and queues it.</summary>
    public void Push(in VideoFrame frame, Plane first, Plane second = default, Plane third = default)
    {
        using var scratch = Scratch.Rent();
        var native = frame.ToNative(scratch, first, second, third);
        Core.vw_stream_push_sized(Handle, &native, FrameSize).Check();
    }

#if NET
    /// <summary>Copies a frame and queues it. Give one span for planes that follow each other, or one for each.</summary>
    public void Push(
        in VideoFrame frame, ReadOnlySpan<byte> first, ReadOnlySpan<byte> second = default, ReadOnlySpan<byte> third = default)
    {
        fixed (byte* one = first, two = second, three = third)
        {
            Push(
                frame,
                frame.Checked(one, first.Length),
                second.IsEmpty ? default : frame.Checked(two, second.Length),
                third.IsEmpty ? default : frame.Checked(three, third.Length));
        }
    }

#endif
    /// <summary>Pushes an 8-bit image with premultiplied alpha, as it would look over black.</summary>
    public void Push(VideoImage image, TimeSpan? timestamp = null)
    {
        fixed (byte* pixels = Checks.NotNull(image, nameof(image)).Data)
            Push(image.ToNative(pixels), timestamp);
    }

    /// <summary>Pushes what a canvas holds, as it would look over black.</summary>
    public void Push(Canvas canvas, TimeSpan? timestamp = null) => Checks.NotNull(canvas, nameof(canvas)).PushTo(this, timestamp);

    /// <summary>
    /// Gets memory to decode into, which is then shown without a copy. Only the frame's format, size and pitches
    /// matter; pitches left at zero become multiples of 64. It never waits.
    /// </summary>
    public FrameBuffer Acquire(in VideoFrame frame)
    {
        var native = frame.Native;
        nint buffer;
        Core.vw_stream_acquire_sized(Handle, &native, FrameSize, &buffer).Check();
        return new(buffer, native);
    }

    /// <summary>
    /// Queues the frame in a buffer, with the buffer's pitches. Dispose the buffer afterwards; until then you may read
    /// it, but not write to it.
    /// </summary>
    public void Commit(in VideoFrame frame, in FrameBuffer buffer)
    {
        using var scratch = Scratch.Rent();
        var native = frame.ToNative(scratch, default);
        buffer.CommitTo(Handle, &native);
    }

    /// <summary>Queues a frame that stays in your array, pinned, and must not change until it is released.</summary>
    /// <param name="frame">What the array holds.</param>
    /// <param name="data">The planes, one after another.</param>
    /// <param name="release">Runs once, on any thread, with <paramref name="state"/>; never if this throws.</param>
    /// <param name="state">Lets one action serve every frame, with no closure to allocate.</param>
    public void Lend(in VideoFrame frame, byte[] data, Action<object?> release, object? state = null)
    {
        fixed (byte* pixels = Checks.NotNull(data, nameof(data)))
        {
            using var scratch = Scratch.Rent();
            var native = frame.ToNative(scratch, frame.Checked(pixels, data.Length));
            using var loan = new LoanOffer(release, state, data);
            loan.Settle(Core.vw_stream_lend_sized(Handle, &native, FrameSize, Callbacks.Release, loan.User));
        }
    }

    /// <summary>Queues a frame that stays in your unmanaged memory, unchanged, until the release action runs.</summary>
    public void Lend(
        in VideoFrame frame, Action<object?> release, object? state, Plane first, Plane second = default, Plane third = default)
    {
        using var scratch = Scratch.Rent();
        var native = frame.ToNative(scratch, first, second, third);
        using var loan = new LoanOffer(release, state);
        loan.Settle(Core.vw_stream_lend_sized(Handle, &native, FrameSize, Callbacks.Release, loan.User));
    }

    /// <summary>Lends a frame in a texture on the present device of a wall, which alone can show it.</summary>
    public void Lend(in VideoFrame frame, Wall wall, GraphicsTexture texture, Action<object?> release, object? state = null)
    {
        using var scratch = Scratch.Rent();
        var native = frame.ToNative(scratch, default);
        var owner = Checks.NotNull(wall, nameof(wall)).Handle;
        using var loan = new LoanOffer(release, state);
        loan.Settle(Core.vw_stream_lend_texture_sized(
            Handle, &native, FrameSize, owner, &texture.Native, Callbacks.Release, loan.User));
    }

    /// <summary>Lends a frame that has been written to the start of a buffer. After a lost device, make new buffers.</summary>
    public void Lend(in VideoFrame frame, DeviceBuffer buffer, Action<object?> release, object? state = null)
    {
        using var scratch = Scratch.Rent();
        var native = frame.ToNative(scratch, default);
        var memory = Checks.NotNull(buffer, nameof(buffer)).Handle;
        using var loan = new LoanOffer(release, state);
        loan.Settle(Core.vw_stream_lend_buffer_sized(Handle, &native, FrameSize, memory, Callbacks.Release, loan.User));
    }

    internal void Push(vw_image image, TimeSpan? timestamp) =>
        Core.vw_stream_push_image(Handle, &image, Nanoseconds.From(timestamp)).Check();
}
