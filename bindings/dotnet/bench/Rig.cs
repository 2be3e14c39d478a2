using System.Runtime.InteropServices;

namespace Vidwall.Bench;

internal enum Way { Commit, Push, Lend }

/// <summary>Streams that each get a frame in every round, from here or from native/bench_peer.c.</summary>
internal sealed unsafe class Rig : IDisposable
{
    private const byte Grey = 128;

    private static readonly TimeSpan Interval = TimeSpan.FromMilliseconds(40);
    private static TimeSpan time;

    private readonly Wall wall;
    private readonly Way way;
    private readonly VideoStream[] streams;
    private readonly nint[] pointers;
    private readonly byte[] pixels;
    private VideoFrame frame;
    private int rounds;

    public Rig(Wall wall, int count, VideoFrame kind, Way way)
    {
        (this.wall, this.way, frame) = (wall, way, kind);
        streams = [.. Enumerable.Range(0, count).Select(_ => wall.CreateStream(new() { Mode = StreamMode.Timed }))];
        pointers = [.. streams.Select(stream => stream.Handle.DangerousGetHandle())];
        pixels = GC.AllocateArray<byte>(frame.Format.GetFrameBytes(frame.Width, frame.Height), pinned: true);
        Array.Fill(pixels, Grey);
    }

    public void RunRound()
    {
        Advance();
        foreach (var stream in streams)
        {
            if (way == Way.Push)
                stream.Push(frame, pixels);
            else if (way == Way.Lend)
                stream.Lend(frame, pixels, static _ => { });
            else
                Commit(stream);
        }
        wall.Draw(time);
    }

    public void RunRoundInC()
    {
        Advance();
        fixed (nint* all = pointers)
        fixed (byte* data = pixels)
        {
            var round = new Round(
                wall.Handle.DangerousGetHandle(), (nint)all, (nint)data, time.Ticks * 100, streams.Length,
                frame.Format, frame.Width, frame.Height, frame.Rotation, way);
            if (bench_run_round(&round) is not Result.Ok and var failure)
                throw VidwallException.Last(failure);
        }
    }

    public void CheckPictures()
    {
        var image = wall.Snapshot();
        foreach (var stream in streams)
        {
            var place = stream.Tile!.PictureBounds;
            int green = image.Data[(4 * (((place.Y + (place.Height / 2)) * image.Width) + place.X + (place.Width / 2))) + 1];
            // The same bytes are another colour in other formats, but never the background's.
            bool right = frame.Format == FrameFormat.I420 ? Math.Abs(green - ((Grey - 16) * 255 / 219.0)) <= 1 : green > 0;
            if (stream.GetStats().Shown != rounds || !right)
                throw new InvalidOperationException($"A stream showed {stream.GetStats().Shown} of {rounds} frames, at level {green}.");
        }
    }

    public void Dispose()
    {
        Array.ForEach(streams, stream => stream.Dispose());
        wall.Draw(time);
        wall.Finish();
    }

    [DllImport("dotnet_bench_peer")]
    private static extern Result bench_run_round(Round* round);

    private void Advance()
    {
        frame.Timestamp = time += Interval;
        rounds++;
    }

    // Filling is a decoder's work, so only new memory is filled.
    private void Commit(VideoStream stream)
    {
        using var buffer = stream.Acquire(frame);
        for (int plane = 0; plane < 3; plane++)
        {
            if (buffer.GetSpan(plane) is [not Grey, ..] fresh)
                fresh.Fill(Grey);
        }
        stream.Commit(frame, buffer);
    }

    private record struct Round(
        nint Wall, nint Streams, nint Pixels, long Time, int Count, FrameFormat Format, int Width, int Height, Rotation Rotation, Way Way);
}
