using System.Runtime.CompilerServices;

namespace Vidwall.Tests;

internal static class LifetimeTests
{
    private static readonly string Clip = Scratch("clip.mov");
    private static readonly TimeSpan NearTheEnd = TimeSpan.FromSeconds(2.8);

    public static void SixteenWallsSurviveCollectionsAndAnyOrderOfDisposal()
    {
        int[] presented = new int[16], hooked = new int[16], released = new int[16];
        var walls = Enumerable.Range(0, 16).Select(i =>
        {
            var wall = TestWall.Threaded(options => (options.ReportFrames, options.Hook) = (true, (in HookInfo _) => hooked[i]++));
            wall.FramePresented += (_, _) => presented[i]++;
            return wall;
        }).ToArray();
        var streams = walls.Select(wall => wall.CreateStream()).ToArray();
        for (int round = 1; round <= 5; round++)
        {
            for (int i = 0; i < 16; i++)
                streams[i].Lend(new(FrameFormat.Grey, 1, 1), [(byte)round], index => Interlocked.Increment(ref released[(int)index!]), i);
            CollectGarbage();
            Await(() => presented.All(count => count == round));
        }
        IDisposable[] everything = [.. walls, .. streams, .. walls.Take(4).Select(wall => wall.Open(Clip, new() { Loop = true })), .. walls];
        new Random(1).Shuffle(everything);
        foreach (var each in everything)
        {
            InBackground(each.Dispose).Wait();
            CollectGarbage();
        }
        Await(() => released.All(count => count == 5));
        That(hooked.All(count => count >= 5));
    }

    public static void WhatIsShownIsNotCollected()
    {
        using var wall = TestWall.Manual();
        Forget(() => wall.CreateStream().Push(Color.Blue));
        Forget(() => wall.Open(Clip, new() { Paused = true }));
        CollectGarbage();
        wall.UpdateStyle(style => style.Columns = 2);
        var image = wall.Show();
        image.Has(16, 18, Color.Blue);
        image.Has(48, 18, Color.Red);
    }

    public static void FinalisersFreeEverything()
    {
        bool released = false;
        Action<object?> release = _ => released = true;
        WeakReference? weak = null;
        Await(() => RenderThreads() == 0);
        Forget(() =>
        {
            var wall = TestWall.Threaded();
            var stream = wall.CreateStream(new() { Clock = new() });
            wall.DeviceLost += (_, _) => wall.RequestRedraw();
            wall.Open(Clip, new() { Loop = true }).StateChanged += (_, _) => wall.RequestRedraw();
            stream.Acquire(new(FrameFormat.Grey, 8, 8));
            stream.Lend(new(FrameFormat.Grey, 1, 1), [0], release);
            Await(() => RenderThreads() > 0);
            weak = new(wall);
        });
        Await(() =>
        {
            CollectGarbage();
            return !weak!.IsAlive && released && RenderThreads() == 0;
        });
    }

    public static void DisposedObjectsSaySo()
    {
        var wall = TestWall.Manual();
        var stream = wall.CreateStream();
        var media = wall.Open(Clip);
        wall.Dispose();
        That(wall.IsDisposed && media.IsDisposed && media.Stream.IsDisposed && !stream.IsDisposed);
        stream.Push(Color.Red);
        stream.Dispose();
        Action[] uses =
        [
            wall.RequestRedraw,
            () => wall.Open(Clip),
            () => wall.CreateStream(),
            () => stream.Push(Color.Red),
            stream.Close,
            () => stream.Clock.SetRate(1),
            () => stream.Tile!.GetOptions(),
            media.Stop,
            () => media.Stream.GetStats(),
        ];
        Array.ForEach(uses, use => Throws<ObjectDisposedException>(use));
    }

    public static void EveryCallbackMayDisposeEverything()
    {
        foreach (bool manual in new[] { true, false })
        {
            foreach (string from in new[] { "event", "hook", "release", "log", "media" })
                DisposeFrom(from, manual);
        }
    }

    public static void DisposingDoesNotWaitForABlockedHandler()
    {
        var wall = TestWall.Threaded(options => options.ReportFrames = true);
        var media = wall.Open(Clip, new() { Paused = true, Start = NearTheEnd });
        var unblock = new ManualResetEventSlim();
        int blocked = 0, woken = 0;
        void Block(int who)
        {
            Interlocked.Or(ref blocked, who);
            unblock.Wait();
            Throws<ObjectDisposedException>(() => media.GetStatus());
            Interlocked.Or(ref woken, who);
        }

        media.StateChanged += (_, _) => Block(1);
        InBackground(() => media.Paused = false);
        Await(() => blocked == 1);
        wall.FramePresented += (_, _) => Block(2);
        wall.CreateStream().Push(Color.Red);
        Await(() => blocked == 3);
        wall.Dispose();
        CollectGarbage();
        unblock.Set();
        Await(() => woken == 3);
    }

    public static void DisposingEndsAStalledReadAndItsWaiter()
    {
        using var camera = new SilentCamera();
        using var wall = TestWall.Threaded();
        var media = wall.Open(camera.Url);
        Await(() => camera.HasCaller);
        var waiter = InBackground(() => Throws<Exception>(() => media.WaitForPicture(Timeout.InfiniteTimeSpan)));
        That(!media.WaitForPicture(TimeSpan.FromMilliseconds(100)));
        media.Dispose();
        waiter.Wait();
        Equal(wall.HitTest(new(5, 5)).Tile, null);
    }

    public static void DisposingWakesAProducerThatWaitsForRoom()
    {
        using var wall = TestWall.Manual();
        var stream = wall.CreateStream(new() { Mode = StreamMode.Timed, QueueLength = 1 });
        stream.Push(Color.Red);
        var producer = InBackground(() => UntilGone(() => stream.Push(Color.Red)));
        That(!producer.Wait(100));
        stream.Dispose();
        producer.Wait();
    }

    public static void DisposalMayRaceWithEveryCall()
    {
        var random = new Random(1);
        for (int round = 0; round < 8; round++)
        {
            var wall = TestWall.Threaded();
            var stream = wall.CreateStream();
            var media = wall.Open(Clip, new() { Loop = true });
            Action[] uses =
            [
                () => stream.Push(Color.Red),
                () => stream.Clock.SetRate(1),
                () => wall.Snapshot(),
                () => wall.Open(Clip).Dispose(),
                () => wall.AddTile(new() { Stream = media.Stream }).Remove(),
                () => media.Seek(TimeSpan.FromSeconds(1)),
            ];
            var users = uses.Select(use => InBackground(() => UntilGone(use))).ToArray();
            Thread.Sleep(random.Next(30));
            Task.WaitAll([.. users, .. new IDisposable[] { wall, stream, media, wall, media }.Select(each => InBackground(each.Dispose))]);
            Await(() => wall.Handle.IsClosed && stream.Handle.IsClosed && RenderThreads() == 0);
        }
    }

    private static void DisposeFrom(string from, bool manual)
    {
        List<IDisposable> everything = [];
        bool armed = false, disposed = false, deviceGone = false;
        void Callback(string name)
        {
            if (!armed || name != from)
                return;
            everything.ForEach(each => each.Dispose());
            disposed = true;
        }

        var wall = TestWall.Threaded(options =>
        {
            (options.Manual, options.ReportFrames, options.Log) = (manual, true, (_, _) => Callback("log"));
            options.Hook = (in HookInfo info) =>
            {
                deviceGone = info.Stage == HookStage.Lost;
                Callback("hook");
            };
        });
        var stream = wall.CreateStream();
        var media = wall.Open(Clip, new() { Paused = true, Start = NearTheEnd });
        everything.AddRange([wall, stream, media]);
        wall.FramePresented += (_, _) => Callback("event");
        media.StateChanged += (_, _) => Callback("media");
        stream.Lend(new(FrameFormat.Grey, 1, 1), [0], _ => Callback("release"));
        if (manual)
            wall.Draw(Clock.Now);
        Await(() => stream.GetStats().Shown == 1);
        armed = true;
        UntilGone(() =>
        {
            stream.Push(Color.Red);
            if (from == "log")
                wall.SimulateLoss();
            if (from == "media")
                media.Paused = false;
            if (manual)
                wall.Draw(Clock.Now);
        });
        Await(() => disposed && deviceGone && wall.Handle.IsClosed, $"all was disposed from the {from} callback");
    }

    private static void UntilGone(Action use)
    {
        try
        {
            for (; ; Thread.Sleep(1))
                use();
        }
        catch (Exception e) when (e is ObjectDisposedException or VidwallException { Result: Result.Closed or Result.NotFound })
        {
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Forget(Action make) => make();

    private static int RenderThreads() => Directory.GetDirectories("/proc/self/task").Count(thread =>
    {
        try
        {
            return File.ReadAllText($"{thread}/comm") == "vidwall-render\n";
        }
        catch (IOException)
        {
            return false;
        }
    });
}
