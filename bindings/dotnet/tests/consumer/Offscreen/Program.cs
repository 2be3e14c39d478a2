using System;
using Vidwall;

// In the C# of .NET Framework's projects: saves a file's picture beside a white frame.
internal static class Program
{
    private static int Main(string[] args)
    {
        int presented = 0;
        // First, so that the media library is the first to be loaded.
        Console.WriteLine(Media.KindOf(args[0]));
        using (var wall = new Wall(new WallOptions { Manual = true, ReportFrames = true, Width = 128, Height = 36 }))
        using (wall.Open(args[0], new MediaOptions { Paused = true }))
        using (var stream = wall.CreateStream())
        {
            wall.FramePresented += (sender, e) => presented++;
            stream.Push(new VideoFrame(FrameFormat.Grey, 1, 1), new byte[] { 235 });
            wall.Draw(Clock.Now);
            wall.Snapshot().SavePng(args[1]);
        }
        return presented == 2 ? 0 : 1;
    }
}
