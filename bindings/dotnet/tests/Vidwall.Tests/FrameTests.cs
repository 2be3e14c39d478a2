using System.Runtime.InteropServices;

namespace Vidwall.Tests;

internal static unsafe class FrameTests
{
    private static readonly VideoFrame Small = new(FrameFormat.Rgb, 16, 9);
    private static readonly VideoFrame Planar = new(FrameFormat.YV12, 2, 2) { Matrix = YuvMatrix.Bt601, Range = SampleRange.Full };

    public static void EveryWayInShowsItsPixels()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        stream.Push(Small, [9, 9, .. PixelsOf(Color.Red, 144)], offset: 2);
        wall.Shows(Color.Red);
        stream.Push(Small, PixelsOf(Color.Lime, 144).AsSpan());
        wall.Shows(Color.Lime);
        fixed (byte* pixels = PixelsOf(Color.Blue, 144))
            stream.Push(Small, (nint)pixels, 3 * 144);
        wall.Shows(Color.Blue);
        stream.Push(Planar, [76, 76, 76, 76], [255], [85]);
        wall.Shows(Color.Red);
        fixed (byte* planes = new byte[] { 255, 107, 29, 29, 0, 29, 29 })
            stream.Push(Planar with { Pitch = 3 }, new Plane((nint)planes + 2, 5), new((nint)planes + 1), new((nint)planes));
        wall.Shows(Color.Blue);
        stream.Push(new VideoImage([0, 255, 255, 255], 1, 1, PixelLayout.Bgra));
        wall.Shows(Color.Yellow);
    }

    public static void AFramesSettingsReachThePicture()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        byte[] redThenBlue = [.. PixelsOf(Color.Red, 16 * 4), .. PixelsOf(Color.Blue, 16 * 5)];
        stream.Push(Small with { BottomUp = true, Timestamp = TimeSpan.FromTicks(12345) }, redThenBlue);
        wall.Show().Has(32, 34, Color.Red);
        Equal(stream.GetStats().Timestamp, TimeSpan.FromTicks(12345));
        stream.Push(Small with { Crop = new(0, 0, 6, 4), Rotation = Rotation.Rotate90, AspectWidth = 2, AspectHeight = 1 }, redThenBlue);
        wall.Shows(Color.Red, 1);
        Equal(stream.GetStats().DisplaySize, new(4, 12));
    }

    public static void ManagedMemoryIsNeverReadOutOfBounds()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        byte[] pixels = new byte[3 * 144];
        Fails(() => stream.Push(Small, pixels, offset: 1), Result.Argument, "lengths");
        Fails(() => stream.Push(Small with { Pitch = 49 }, pixels), Result.Argument, "lengths");
        Fails(() => stream.Push(Planar, [1, 2, 3], [4], [5]), Result.Argument, "lengths");
        Throws<ArgumentException>(() => stream.Push(Small, pixels, offset: pixels.Length));
        Throws<ArgumentException>(() => stream.Push(Small, ReadOnlySpan<byte>.Empty));
        Throws<ArgumentException>(() => stream.Push(Small with { Pitch = -48 }, pixels));
        Throws<ArgumentException>(() => stream.Lend(Small, [], _ => { }));
        Throws<ArgumentOutOfRangeException>(() => stream.Push(Small, pixels, offset: -1));
        Throws<ArgumentException>(() => _ = new VideoImage(pixels, 65536, 65536));
        Equal(stream.GetStats().Received, 0);
    }

    public static void ABufferIsShownAndDisposedOnce()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        var buffer = stream.Acquire(Small);
        Equal(buffer.GetPitch(0), 64);
        for (int y = 0; y < 9; y++)
            PixelsOf(Color.Cyan, 16).CopyTo(buffer.GetSpan(0)[(y * 64)..]);
        Throws<ArgumentOutOfRangeException>(() => buffer.GetPlane(1));
        stream.Commit(Small, buffer);
        var copy = buffer;
        buffer.Dispose();
        using var next = stream.Acquire(Small);
        copy.Dispose();
        Throws<ObjectDisposedException>(() => stream.Commit(Small, copy));
        Throws<ObjectDisposedException>(() => default(FrameBuffer).GetPlane(0));
        next.GetSpan(0).Clear();
        wall.Shows(Color.Cyan);
    }

    public static void ALentArrayStaysPutAndIsReleasedOnce()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        List<object?> released = [];
        stream.Lend(Small, PixelsOf(Color.Red, 144), released.Add, "first");
        Fails(() => stream.Lend(Small, new byte[1], released.Add, "refused"), Result.Argument, "lengths");
        Fails(() => stream.Lend(Small, wall, default, released.Add, "refused"), Result.Argument, "texture.handle");
        GC.Collect(2, GCCollectionMode.Aggressive, blocking: true, compacting: true);
        wall.Shows(Color.Red);
        Equal(released.Count, 0);
        stream.Push(Color.Blue);
        wall.Shows(Color.Blue);
        Equal(string.Join(' ', released), "first");
    }

    public static void ADeviceBufferIsLent()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        DeviceBuffer buffer;
        try
        {
            buffer = wall.CreateBuffer(3 * 144);
        }
        catch (VidwallException e) when (e.Result == Result.Unsupported)
        {
            throw new SkipException(e.Message);
        }
        That(buffer.AllocationBytes >= 3 * 144 && !buffer.Descriptor.IsInvalid && buffer.Adapter != Guid.Empty);
        int released = 0;
        stream.Lend(Small, buffer, _ => released++);
        buffer.Dispose();
        wall.Show();
        Equal((stream.GetStats().Shown, released), (1, 0));
        stream.Push(Color.Red);
        wall.Shows(Color.Red);
        Await(() => wall.Draw(TimeSpan.Zero) && released == 1);
    }

    public static void NoWayInAllocates()
    {
        int presented = 0, hooked = 0, released = 0;
        using var wall = TestWall.Manual(options => (options.ReportFrames, options.Hook) = (true, (in HookInfo _) => hooked++));
        using var stream = wall.CreateStream();
        using var canvas = new Canvas(16, 9);
        wall.FramePresented += (_, _) => presented++;
        Action<object?> release = _ => released++;
        byte[] pixels = GC.AllocateArray<byte>(3 * 144, pinned: true);
        nint address = Marshal.UnsafeAddrOfPinnedArrayElement(pixels, 0);
        var frame = Small with { Marks = [new() { Kind = MarkKind.Line, Points = [new(1, 1), new(9, 5)], Label = "Zoë" }] };

        void Rounds()
        {
            for (int i = 0; i < 30; i++)
            {
                stream.Push(frame, pixels);
                stream.Push(frame, pixels.AsSpan());
                stream.Push(frame, address, pixels.Length);
                stream.Push(canvas);
                stream.Lend(frame, pixels, release);
                stream.Lend(frame, release, null, new(address));
                using (var buffer = stream.Acquire(frame))
                    stream.Commit(frame, buffer);
                wall.Draw(TimeSpan.Zero);
                stream.GetStats();
            }
        }

        Rounds();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Rounds();
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        Equal((presented, released), (60, 120));
        That(hooked >= 60);
    }

    public static void TimedStreamsFollowASharedClock()
    {
        using var wall = TestWall.Manual();
        using var clock = new Clock();
        using var stream = wall.CreateStream(new() { Mode = StreamMode.Timed, Clock = clock, QueueLength = 2 });
        Equal(clock.GetPosition(TimeSpan.Zero), null);
        stream.Push(Color.Red, TimeSpan.FromSeconds(10));
        stream.Push(Color.Blue, TimeSpan.FromSeconds(12));
        That(!stream.WaitForRoom(TimeSpan.FromMilliseconds(1)));
        clock.SetRate(2);
        wall.Shows(Color.Red);
        That(stream.WaitForRoom(Timeout.InfiniteTimeSpan));
        wall.Shows(Color.Red, 0.5);
        wall.Shows(Color.Blue, 1);
        stream.Clock.Dispose();
        stream.Clock.SetPaused(true);
        clock.Set(TimeSpan.FromSeconds(3));
        wall.Show(2);
        Equal(stream.Clock.GetPosition(TimeSpan.FromSeconds(9)), TimeSpan.FromSeconds(3));
        stream.Flush(FlushMode.ClearPicture);
        wall.Shows(Color.Black, 2);
        stream.Close();
        Fails(() => stream.Push(Color.Red), Result.Closed, "closed");
    }

    public static void FormatsHaveNamesAndSizes()
    {
        foreach (var format in Enum.GetValues<FrameFormat>().Skip(1))
            Equal(FrameFormats.FromName(format.ToString()), format);
        Equal(FrameFormat.I420_10.GetName(), "i420_10");
        Equal(FrameFormat.YV12.GetFrameBytes(3, 3), 17);
        Fails(() => FrameFormat.YV12.GetFrameBytes(Limits.MaxSize + 1, 2), Result.Limit, "16384");
    }
}
