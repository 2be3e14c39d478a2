namespace Vidwall.Tests;

internal static class WallTests
{
    public static void AdaptersAndVersionsAreAsStated()
    {
        var adapter = Adapter.List()[^1];
        using var wall = TestWall.Manual(options => options.Adapter = adapter);
        var stats = wall.GetStats();
        Equal((stats.Adapter.Id, stats.Adapter.Name, stats.Size), (adapter.Id, adapter.Name, new(64, 36)));
        Equal(stats.Backend.GetName(), "vulkan");
        Equal(Library.Version, typeof(Wall).Assembly.GetName().Version!.ToString(3));
        That(wall.Device.Device != 0 && wall.Device.Queue != 0);
    }

    public static void ErrorsCarryTheNativeMessage()
    {
        Fails(() => _ = new Wall(new() { Width = -1 }), Result.Argument, "desc.width");
        Fails(() => VideoImage.Load("nö such 文件.png"), Result.NotFound, "nö such 文件.png");
        Throws<ArgumentException>(() => VideoImage.Load("a.png\0.txt"));
        using var wall = TestWall.Manual();
        Fails(() => wall.Resize(Limits.MaxSize + 1, 1), Result.Limit, "16384");
        Fails(() => wall.Export(), Result.State, "shar");
        Fails(() => wall.SetTexture(new GraphicsTexture()), Result.Argument, "texture.handle");
        Fails(() => wall.SetDevice(wall.Device), Result.State, "device");
        Fails(() => wall.SetWindow(WallWindow.X11(0)), Result.Argument, "window.handle");
        Throws<ArgumentNullException>(() => wall.AddTile(null!));
    }

    public static void TilesArePlacedHitAndRemoved()
    {
        using var wall = TestWall.Manual();
        var stream = wall.CreateStream(new() { NoTile = true });
        wall.UpdateStyle(style => style.Background = Color.Blue);
        var tile = wall.AddTile(new() { Stream = stream, Area = new(0.5F, 0, 0.5F, 1), Unit = Unit.Fraction });
        That(stream.Tile is null && !tile.ZoomAt(default, 2) && tile.SourceToWall(default) is null);
        stream.Push(Color.Red);
        var image = wall.Show();
        image.Has(48, 18, Color.Red);
        image.Has(16, 18, Color.Blue);
        Equal((tile.Bounds, tile.PictureBounds), (new(32, 0, 32, 36), new(32, 9, 32, 18)));
        Equal((wall.HitTest(new(40, 2)).Tile, wall.HitTest(new(40, 2)).OnPicture, wall.HitTest(new(2, 2)).Tile), (tile, false, null));
        Near(wall.HitTest(new(40, 12)).Source, new(8, 3));

        That(tile.ZoomAt(new(48, 18), 4) && tile.PanBy(8, 0));
        Near(tile.SourceToWall(new(16, 9))!.Value, new(56, 18));
        tile.Update(options => options.Z = 3);
        Equal((tile.GetOptions().Zoom, tile.GetOptions().Z, tile.GetOptions().Stream), (4, 3, stream));

        var empty = wall.AddTile(new());
        empty.Remove();
        empty.Remove();
        Equal(wall.Tiles.Single(), tile);
        stream.Dispose();
        Equal(wall.Tiles.Count, 0);
        Fails(() => tile.GetOptions(), Result.NotFound, "tile");
        Throws<ObjectDisposedException>(() => wall.AddTile(new() { Stream = stream }));
    }

    public static void OverlaysAndMarksAreDrawn()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        stream.Push(Color.Red);
        stream.SetMarks([new() { Kind = MarkKind.Mask, Area = new(0, 0, 8, 8), Color = Color.Lime }]);
        var overlay = wall.AddOverlay(new() { Tile = stream.Tile, Anchor = OverlayAnchor.Center, Area = new(0, 0, 8, 8), Box = Color.Blue });
        wall.Shows(Color.Blue);
        wall.Snapshot(stream).Has(4, 4, Color.Lime);
        Fails(() => overlay.Update(options => options.Opacity = 2), Result.Argument, "opacity");
        overlay.Update(options => options.Image = new([255, 255, 0, 255], 1, 1));
        wall.Shows(Color.Yellow);
        overlay.SetOptions(new() { Anchor = OverlayAnchor.Center, Text = "█", Size = 24, Color = Color.Cyan });
        wall.Shows(Color.Cyan);
        overlay.Remove();
        wall.Shows(Color.Red);
    }

    public static void ACanvasIsDrawnSavedAndShown()
    {
        using var canvas = new Canvas(64, 36);
        canvas.Clear(Color.Navy);
        canvas.DrawRectangle(new(0, 0, 10, 10), new() { Fill = Color.Red }, cornerRadius: 2);
        canvas.DrawEllipse(new(10, 0, 10, 10), new() { Fill = Color.Lime });
        canvas.DrawPath(
            [PathStep.MoveTo(new(20, 0)), PathStep.LineTo(new(30, 0)), PathStep.CurveTo(new(30, 12), new(20, 12), new(20, 6)), PathStep.Close],
            new() { Fill = Color.Yellow });
        canvas.DrawImage(new([0, 255, 255, 255], 1, 1), new(30, 0, 10, 10));
        canvas.DrawText("█", new(40, 0), new() { Color = Color.Magenta });
        That(Canvas.MeasureText("wider").Width > Canvas.MeasureText("w").Width);
        canvas.ToImage().SavePng(Scratch("画.png"));

        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream();
        stream.Push(canvas);
        Color[] expected = [Color.Red, Color.Lime, Color.Yellow, Color.Cyan, Color.Magenta, Color.Navy];
        foreach (var image in new[] { VideoImage.Load(Scratch("画.png")), wall.Show() })
        {
            for (int i = 0; i < expected.Length; i++)
                image.Has((10 * i) + 5, 6, expected[i]);
        }
    }

    public static void ALossIsToldToEventsHooksAndTheLog()
    {
        List<string> calls = [];
        int logged = 0;
        using var wall = TestWall.Manual(options =>
        {
            options.Hook = (in HookInfo info) => calls.Add($"{info.Stage}");
            options.Log = (_, message) => logged += message.Contains("lost") ? 1 : 0;
        });
        wall.DeviceLost += (_, e) => calls.Add($"{e.Kind}");
        wall.DeviceRestored += (_, e) => calls.Add($"{e.Kind}");
        wall.AddOverlay(new() { Area = new(0, 0, 8, 4), Draw = (in HookInfo info) => calls.Add($"{info.Stage}{info.Size.Width}") });
        CollectGarbage();
        wall.Draw(TimeSpan.Zero);
        wall.SimulateLoss();
        That(!wall.Draw(TimeSpan.FromSeconds(1)) && wall.Draw(TimeSpan.FromSeconds(2)));
        wall.Dispose();
        Equal(string.Join(' ', calls), "Created Resized Layer8 Over Lost DeviceLost Created Resized Layer8 Over DeviceRestored Lost");
        Await(() => logged > 0);
    }

    public static void EventsNameTheirStream()
    {
        using var wall = TestWall.Manual();
        using var stream = wall.CreateStream(new() { StaleAfter = TimeSpan.FromSeconds(1) });
        List<(object?, WallEventKind, VideoStream?, double)> seen = [];
        wall.StreamStale += (sender, e) => seen.Add((sender, e.Kind, e.Stream, e.Time.TotalSeconds));
        wall.StreamResumed += (sender, e) => seen.Add((sender, e.Kind, e.Stream, e.Time.TotalSeconds));
        stream.Push(Color.Red);
        wall.Show(0);
        wall.Show(2);
        stream.Push(Color.Red);
        wall.Show(3);
        That(seen.SequenceEqual([(wall, WallEventKind.StreamStale, stream, 2), (wall, WallEventKind.StreamResumed, stream, 3)]));
    }

    public static void ExceptionsStopShortOfC()
    {
        int logged = 0;
        using var wall = TestWall.Manual(options =>
        {
            options.ReportFrames = true;
            options.Hook = (in HookInfo _) => throw new InvalidDataException("hook");
            options.Log = (_, _) =>
            {
                // Once, as later lines may come after the test.
                if (logged++ == 0)
                    throw new InvalidDataException("log");
            };
        });
        using var stream = wall.CreateStream();
        wall.FramePresented += (_, _) => throw new InvalidDataException("event");
        stream.Lend(new(FrameFormat.Grey, 1, 1), [0], _ => throw new InvalidDataException("release"));
        stream.Push(Color.Red);
        wall.Shows(Color.Red);
        wall.Dispose();
        Await(() => string.Join(' ', Runner.Strays.Select(stray => stray.Message).Distinct().Order()) == "event hook log release");
        Runner.Strays.Clear();
    }
}
