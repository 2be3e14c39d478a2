using static Vidwall.WinForms.Tests.Desktop;

namespace Vidwall.WinForms.Tests;

// A hang is the failure that these look for, and the runner's watchdog reports it.
internal static class DisposalTests
{
    public static void SixteenControlsGoInAnyOrder()
    {
        var grid = new FlowLayoutPanel();
        using var form = Open(grid, 320, 200);
        var views = Enumerable.Range(0, 16).Select(_ => new VideoWall { Parent = grid, Size = new(64, 36) }).ToArray();
        var streams = views.ToDictionary(view => view, view => view.Wall.CreateStream());
        new Random(1).Shuffle(views);
        foreach (var (view, i) in views.Select((view, i) => (view, i)))
        {
            var color = Color.FromArgb(255, 16 * i, 0);
            streams.Values.ToList().ForEach(stream => stream.Push(color));
            CollectGarbage();
            AwaitFilled(view, $"sixteen-controls-{(i == 0 ? "first" : "last")}", color);
            view.Dispose();
        }
    }

    public static void AnEventMayCloseTheForm()
    {
        var form = ControlTests.OpenFilled(out var view, out _);
        int calls = 0;
        view.Wall.DeviceRestored += (_, _) => calls++;
        view.Wall.DeviceLost += (_, _) => form.Close();
        view.Wall.SimulateLoss();
        Await(() => form.IsDisposed);
        Application.DoEvents();
        Equal((view.Wall.IsDisposed, calls), (true, 0));
    }

    public static void TheUiThreadDisposesWhileAHandlerInvokesOntoIt()
    {
        var panel = new Panel();
        using var form = Open(panel);
        var wall = new Wall(new() { Window = WallWindow.Win32(panel.Handle), ReportFrames = true });
        using var stream = wall.CreateStream();
        bool entered = false, returned = false;
        wall.FramePresented += (_, _) =>
        {
            entered = true;
            returned = panel.Invoke(() => wall.IsDisposed);
        };
        stream.Push(Color.Red);
        // No messages are pumped, so the handler cannot return.
        while (!Volatile.Read(ref entered))
            Thread.Sleep(10);
        wall.Dispose();
        Await(() => returned);
    }

    public static void TheFormClosesDuringAStalledRead()
    {
        using var camera = new SilentCamera();
        var form = ControlTests.OpenFilled(out var view, out _);
        var media = view.Wall.Open(camera.Url);
        Await(() => camera.HasCaller);
        form.Close();
        That(media.IsDisposed);
    }

    public static void TheControlOutlivesAWallDisposedElsewhere()
    {
        using var form = ControlTests.OpenFilled(out var view, out _);
        InBackground(view.Wall.Dispose).Wait();
        view.RightToLeft = RightToLeft.Yes;
        view.BackColor = Color.Green;
        Mouse(view, new(9, 9), LeftDown, LeftUp);
        AwaitFilled(view, "wall-disposed", Color.Green);
    }
}
