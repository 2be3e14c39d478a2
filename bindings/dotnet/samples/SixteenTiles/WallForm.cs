using Vidwall;
using Vidwall.WinForms;

namespace SixteenTiles;

/// <summary>Sixteen labelled tiles. The files and cameras on the command line come first, and made-up ones fill the rest.</summary>
public sealed class WallForm : Form
{
    private const int TileCount = 16;

    private readonly VideoWall view = new() { Dock = DockStyle.Fill, MouseZoom = true, BackColor = Color.FromArgb(24, 24, 28) };
    private readonly FlowLayoutPanel bar = new() { Dock = DockStyle.Bottom, AutoSize = true };
    private readonly Label status = new() { AutoSize = true, Anchor = AnchorStyles.Left };
    private readonly List<Overlay> labels = [];
    private readonly MadeUpCameras cameras;

    public WallForm(params string[] inputs)
    {
        (Text, ClientSize) = ("Sixteen tiles", new(966, 580));
        Controls.AddRange([view, bar]);
        view.Wall.SetStyle(new() { Gap = 2, Background = view.BackColor });
        foreach (string input in inputs.Take(TileCount))
        {
            var media = view.Wall.Open(input, new() { Loop = true, NoWait = true, Sound = Sound.Off });
            media.StateChanged += (_, e) => status.Text = e.Text;
            AddLabel(media.Stream.Tile!, media.GetStatus().Name);
        }
        cameras = new(view.Wall, TileCount - labels.Count);
        foreach (var stream in cameras.Streams)
            AddLabel(stream.Tile!, $"Camera {labels.Count + 1}");

        AddButton("Labels", () => labels.ForEach(label => label.Update(options => options.Hidden ^= true)));
        AddButton("Reset zoom", () => UpdateTiles((_, options) => (options.Zoom, options.Pan) = (1, default)));
        AddButton("Snapshot", SaveSnapshot);
        AddButton("Lose the GPU", view.Wall.SimulateLoss);
        bar.Controls.Add(status);
        status.Text = "The wheel zooms, dragging pans, and a double click enlarges.";

        view.TileMouseDoubleClick += (_, e) => ToggleAlone(e.Tile);
        view.TileMouseMove += (_, e) => status.Text = e.OnPicture ? $"{e.Tile?.Tag}: {e.SourcePixel.X}, {e.SourcePixel.Y}" : "";
        view.Wall.DeviceRestored += (_, _) =>
            status.Text = $"Back after {view.Wall.GetStats().LastRecovery.TotalMilliseconds:0} ms";
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing)
            cameras.Dispose();
        base.Dispose(disposing);
    }

    [STAThread]
    private static void Main(string[] inputs)
    {
        Application.SetHighDpiMode(HighDpiMode.PerMonitorV2);
        Application.EnableVisualStyles();
        Application.Run(new WallForm(inputs));
    }

    private void AddLabel(Tile tile, string text)
    {
        tile.Tag = text;
        labels.Add(view.Wall.AddOverlay(new()
        {
            Tile = tile,
            Text = text,
            Size = 13,
            Box = Color.FromArgb(160, Color.Black),
            Area = new(6, 6, 0, 0),
        }));
    }

    private void AddButton(string text, Action click)
    {
        var button = new Button { Name = text, Text = text, AutoSize = true };
        button.Click += (_, _) => click();
        bar.Controls.Add(button);
    }

    private void UpdateTiles(Action<Tile, TileOptions> change)
    {
        foreach (var tile in view.Wall.Tiles)
            tile.Update(options => change(tile, options));
    }

    private void ToggleAlone(Tile? chosen)
    {
        bool enlarge = chosen != null && view.Wall.Tiles.All(tile => !tile.GetOptions().Hidden);
        UpdateTiles((tile, options) => options.Hidden = enlarge && tile != chosen);
    }

    private void SaveSnapshot()
    {
        var picture = view.Wall.Snapshot();
        using var dialog = new SaveFileDialog { Filter = "PNG|*.png", FileName = "wall.png" };
        if (dialog.ShowDialog(this) == DialogResult.OK)
            picture.SavePng(dialog.FileName);
    }
}
