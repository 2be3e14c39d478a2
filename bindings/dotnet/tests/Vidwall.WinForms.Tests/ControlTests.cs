using static Vidwall.WinForms.Tests.Desktop;

namespace Vidwall.WinForms.Tests;

internal static class ControlTests
{
    public static void TheControlShowsTilesUnderItsChildren()
    {
        var view = new VideoWall { BackColor = Color.Navy, Controls = { new Panel { BackColor = Color.White, Bounds = new(150, 80, 20, 20) } } };
        Color[] colors = [Color.Red, Color.Lime, Color.Blue, Color.Yellow];
        view.Wall.UpdateStyle(style => style.Gap = 4);
        Array.ForEach(colors, color => view.Wall.CreateStream().Push(color));
        using var form = Open(view);
        AwaitScreen(view, "control", picture =>
            colors.Select((color, i) => picture.GetPixel(80 + (i % 2 * 160), 45 + (i / 2 * 90)).IsNear(color)).All(right => right)
            && picture.GetPixel(160, 20).IsNear(Color.Navy) && picture.GetPixel(152, 82).IsNear(Color.White));
        Throws<InvalidOperationException>(() => view.Options = new());
        var wall = view.Wall;
        form.Close();
        That(wall.IsDisposed);
    }

    public static void APanelIsTakenOverAndGivenBack()
    {
        var panel = new Panel { BackColor = Color.Green };
        using var form = Open(panel);
        var host = new WallHost(panel);
        host.Wall.SetStyle(new() { Continuous = true });
        host.Wall.Open(Scratch("clip.mov"), new() { Paused = true, Start = TimeSpan.FromSeconds(2.5) });
        AwaitFilled(panel, "panel", Color.Blue);
        host.Dispose();
        AwaitFilled(panel, "panel-given-back", Color.Green);
        var second = new WallHost(panel);
        form.Close();
        That(second.Wall.IsDisposed);
    }

    public static void ThePictureFollowsResizingAndMinimising()
    {
        using var form = OpenFilled(out var view, out var stream);
        form.ClientSize = new(501, 203);
        AwaitFilled(view, "resized", Color.Red);
        Equal(view.Wall.Snapshot().Width, 501);
        form.WindowState = FormWindowState.Minimized;
        stream.Push(Color.Blue);
        Await(() => stream.GetStats().Queued == 0);
        form.WindowState = FormWindowState.Normal;
        AwaitFilled(view, "restored", Color.Blue);
    }

    public static void StreamsSurviveNewWindows()
    {
        using var form = OpenFilled(out var view, out var stream);
        var (color, playing) = (Color.Red.ToArgb(), true);
        var camera = InBackground(() =>
        {
            for (; Volatile.Read(ref playing); Thread.Sleep(40))
                stream.Push(Color.FromArgb(Volatile.Read(ref color)));
        });
        Action[] changes = [() => form.ShowInTaskbar = false, () => view.RightToLeft = RightToLeft.Yes, () => form.ShowInTaskbar = true];
        foreach (var (change, next) in changes.Zip([Color.Lime, Color.Blue, Color.Yellow]))
        {
            var before = (form.Handle, view.Handle);
            change();
            That(before != (form.Handle, view.Handle));
            color = next.ToArgb();
            AwaitFilled(view, "recreated", next);
        }
        playing = false;
        camera.Wait();
        view.RightToLeft = RightToLeft.No;
        AwaitFilled(view, "recreated-still", Color.Yellow);
    }

    public static void ThePictureMovesWhileTheUiThreadIsBusy()
    {
        using var form = OpenFilled(out var view, out var stream);
        Idle = () => { };
        try
        {
            foreach (var color in new[] { Color.Lime, Color.Blue, Color.Yellow })
            {
                stream.Push(color);
                AwaitFilled(view, "busy", color);
            }
        }
        finally
        {
            Idle = Application.DoEvents;
        }
    }

    public static void EventsComeOnTheUiThread()
    {
        HashSet<(string, int)> seen = [];
        void Note(string name) => seen.Add((name, Environment.CurrentManagedThreadId));
        using var view = new VideoWall { Options = { Log = (_, _) => Note("log") } };
        var made = Task.Run(() => view.Wall);
        Await(() => made.IsCompleted);
        made.Result.DeviceRestored += (_, _) => Note("wall");
        using var form = Open(view);
        view.Wall.Open(Scratch("clip.mov")).StateChanged += (_, _) => Note("media");
        view.Wall.SimulateLoss();
        Await(() => seen.Count >= 3);
        That(seen.SetEquals(new[] { "log", "wall", "media" }.Select(name => (name, Environment.CurrentManagedThreadId))));
    }

    public static void TheMouseFindsZoomsAndDragsTiles()
    {
        using var form = OpenFilled(out var view, out var stream);
        var tile = stream.Tile!;
        var click = Click(view, new(105, 55));
        Equal((click.Tile, click.OnPicture, click.SourcePixel, click.Button), (tile, true, new(10, 5), MouseButtons.Left));

        view.MouseZoom = true;
        view.Focus();
        Mouse(view, new(160, 90), Wheel, Wheel);
        Await(() => tile.GetOptions().Zoom == 1.25F * 1.25F);
        var before = tile.PictureBounds;
        Mouse(view, new(200, 90), LeftDown);
        Await(() => view.Capture);
        Mouse(view, new(220, 100), LeftUp);
        Await(() => tile.PictureBounds.Location == before.Location + new Size(20, 10));
    }

    public static void TheBufferAndHitsArePhysicalAtEveryDpi()
    {
        using var form = OpenFilled(out var view, out var stream);
        // Under Wine a frame and its client area disagree after a change of DPI.
        form.FormBorderStyle = FormBorderStyle.None;
        try
        {
            CheckAtDpi(view, stream, 144);
            CheckAtDpi(view, stream, 192);
        }
        finally
        {
            CheckAtDpi(view, stream, 96);
        }
    }

    internal static Form OpenFilled(out VideoWall view, out VideoStream stream)
    {
        view = new();
        var form = Open(view);
        stream = view.Wall.CreateStream();
        stream.Tile!.Update(options => options.Fit = Fit.Stretch);
        stream.Push(Color.Red);
        AwaitFilled(view, "filled", Color.Red);
        return form;
    }

    private static void CheckAtDpi(VideoWall view, VideoStream stream, int dpi)
    {
        SetDpi(dpi);
        Await(() => view.Wall.GetStats().Scale == dpi / 96F);
        view.Parent!.ClientSize = new Size(320, 180) * dpi / 96;
        AwaitFilled(view, $"dpi-{dpi}", Color.Red);
        var image = view.Wall.Snapshot();
        Equal(PhysicalSize(view), view.Parent.ClientSize);
        Equal(new(image.Width, image.Height), PhysicalSize(view));
        var source = new Point(dpi / 8, 13);
        var onWall = stream.Tile!.SourceToWall(new(source.X + 0.5F, source.Y + 0.5F))!.Value;
        Equal(Click(view, Point.Truncate(onWall)).SourcePixel, source);
    }

    private static TileMouseEventArgs Click(VideoWall view, Point point)
    {
        TileMouseEventArgs? click = null;
        view.TileMouseUp += (_, e) => click = e;
        Mouse(view, point, LeftDown, LeftUp);
        Await(() => click != null);
        Equal(click!.Location, point);
        return click;
    }
}
