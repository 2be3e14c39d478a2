using System.Collections.Concurrent;

namespace Vidwall.Tests;

// The clip is a second each of red, lime and blue, at 30000/1001 frames a second.
internal static class MediaTests
{
    private static readonly string Clip = Scratch("clip.mov");

    public static void AFileSeeksAndSteps()
    {
        using var wall = TestWall.Manual();
        using var media = wall.Open(Clip, new() { Paused = true, Start = TimeSpan.FromSeconds(1.5), Name = "Yard é" });
        wall.Shows(Color.Lime);
        var status = media.GetStatus();
        Equal((status.Name, status.Codec, status.Kind, status.DisplaySize), ("Yard é", "h264", MediaKind.File, new(64, 36)));
        That(status.Paused && status.Seekable && Math.Abs(status.Duration.TotalSeconds - 3) < 0.1);
        media.Seek(TimeSpan.FromSeconds(2.5));
        That(media.WaitForPicture(Timeout.InfiniteTimeSpan));
        wall.Shows(Color.Blue);
        media.Step(-60);
        That(media.WaitForPicture(Timeout.InfiniteTimeSpan));
        wall.Shows(Color.Red);
    }

    // Frames start between a TimeSpan's ticks.
    public static void SeekingToAFramesPositionGivesThatFrame()
    {
        using var wall = TestWall.Manual();
        using var media = wall.Open(Clip, new() { Paused = true });
        TimeSpan? After(Action move)
        {
            move();
            That(media.WaitForPicture(Timeout.InfiniteTimeSpan));
            wall.Show();
            return media.Stream.GetStats().Timestamp;
        }

        for (int i = 0; i < 3; i++)
            Equal(After(() => media.Step(1)), After(() => media.Seek(media.GetStatus().Position)));
    }

    public static void SettingsAreKept()
    {
        using var wall = TestWall.Manual();
        using var media = wall.Open(Clip);
        using var follower = wall.Open(Clip, new() { InStepWith = media, NoTile = true });
        (media.Paused, media.Speed, media.Loop, media.Volume) = (true, 2, true, 0.5);
        (media.SoundEnabled, media.Muted, media.SubtitlesHidden) = (false, true, true);
        Equal((follower.Paused, follower.Speed, follower.Loop), (true, 2, true));
        Equal((media.Volume, media.SoundEnabled, media.Muted, media.SubtitlesHidden), (0.5, false, true, true));
        Fails(() => media.Speed = 2 * Limits.MediaMaxSpeed, Result.Argument, "speed");
        media.SetTile(null);
        media.SetFeed(Feed.Main);
        media.Stream.Dispose();
        media.Stop();
        Equal((media.GetStatus().State, media.Stream.IsDisposed), (MediaState.Failed, false));
    }

    public static void StatesAndSubtitlesAreRaised()
    {
        File.WriteAllText(Scratch("words.srt"), "1\n00:00:01,000 --> 00:00:02,000\nGrüße 你好\n");
        using var wall = TestWall.Threaded();
        using var media = wall.Open(Clip, new() { Paused = true, SubtitleFile = Scratch("words.srt") });
        ConcurrentQueue<string> seen = new();
        media.SubtitleChanged += (_, e) => seen.Enqueue(e.Text);
        media.StateChanged += (_, e) => seen.Enqueue($"{e.State}");
        media.Seek(TimeSpan.FromSeconds(1.5));
        Await(() => seen.Contains("Grüße 你好"));
        Equal((media.Subtitle, media.SubtitleFile), ("Grüße 你好", Scratch("words.srt")));
        media.Paused = false;
        Await(() => seen.Contains("Ended"));
    }

    public static void BadInputsAreNamedWithoutSecrets()
    {
        using var wall = TestWall.Manual();
        Fails(() => wall.Open("no such.mp4"), Result.NotFound, "no such.mp4");
        Equal(wall.Tiles.Count, 0);
        Equal(Media.Redact("rtsp://me:secret@door/main?token=1"), "rtsp://door/main?token=***");
        Equal((Media.KindOf("rtsp://door"), Media.KindOf("a.mp4")), (MediaKind.Camera, MediaKind.File));
    }
}
