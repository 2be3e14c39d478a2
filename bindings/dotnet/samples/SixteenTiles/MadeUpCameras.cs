using Vidwall;

namespace SixteenTiles;

/// <summary>Stands in for a camera SDK: a thread that hands over YV12 frames, in which a ball crosses a chessboard.</summary>
internal sealed class MadeUpCameras : IDisposable
{
    private const int Width = 320, Height = 180, LumaBytes = Width * Height, Radius = 16;

    private readonly byte[] pixels = new byte[FrameFormat.YV12.GetFrameBytes(Width, Height)];
    private readonly byte[] board = new byte[LumaBytes];
    private readonly PeriodicTimer timer = new(TimeSpan.FromMilliseconds(40));
    private readonly Task running;

    public MadeUpCameras(Wall wall, int count)
    {
        for (int i = 0; i < LumaBytes; i++)
            board[i] = (byte)(((i % Width / 20) + (i / Width / 20)) % 2 == 0 ? 100 : 124);
        Streams = [.. Enumerable.Range(0, count).Select(_ => wall.CreateStream())];
        running = Task.Run(async () =>
        {
            for (int tick = 0; await timer.WaitForNextTickAsync(); tick++)
            {
                for (int camera = 0; camera < count; camera++)
                    Send(camera, tick);
            }
        });
    }

    public VideoStream[] Streams { get; }

    public void Dispose()
    {
        timer.Dispose();
        running.Wait();
        Array.ForEach(Streams, stream => stream.Dispose());
    }

    private void Send(int camera, int tick)
    {
        board.CopyTo(pixels, 0);
        double phase = (tick / 25.0) + camera, hue = camera * Math.PI / 8;
        var ball = new Point((int)(Width * (0.5 + (0.4 * Math.Sin(phase)))), (int)(Height * (0.5 + (0.3 * Math.Cos(phase)))));
        for (int y = -Radius; y <= Radius; y++)
        {
            int half = (int)Math.Sqrt((Radius * Radius) - (y * y));
            pixels.AsSpan(((ball.Y + y) * Width) + ball.X - half, 2 * half).Fill(235);
        }
        pixels.AsSpan(LumaBytes, LumaBytes / 4).Fill((byte)(128 + (40 * Math.Cos(hue))));
        pixels.AsSpan(LumaBytes * 5 / 4).Fill((byte)(128 + (40 * Math.Sin(hue))));

        var box = new Mark { Area = new(ball.X - Radius - 4, ball.Y - Radius - 4, (2 * Radius) + 8, (2 * Radius) + 8) };
        Streams[camera].Push(new VideoFrame(FrameFormat.YV12, Width, Height) { Marks = [box] }, pixels);
    }
}
