using Vidwall;
using Vidwall.WinForms;

namespace Triangle;

/// <summary>An ordinary Panel, in which the program draws with Direct3D 11 at 60 frames a second. A click loses the GPU.</summary>
public sealed class TriangleForm : Form
{
    private SpinningTriangle? triangle;

    public TriangleForm()
    {
        (Text, ClientSize, Padding) = ("A triangle of your own", new(480, 360), new(12));
        var panel = new Panel { Dock = DockStyle.Fill };
        Controls.Add(panel);
        Wall = new WallHost(panel, new() { Backend = Backend.D3D11, FrameRate = 60, Hook = Draw }).Wall;
        Wall.SetStyle(new() { Continuous = true, Background = Color.MidnightBlue });
        panel.Click += (_, _) => Wall.SimulateLoss();
    }

    public Wall Wall { get; }

    [STAThread]
    private static void Main()
    {
        Application.SetHighDpiMode(HighDpiMode.PerMonitorV2);
        Application.Run(new TriangleForm());
    }

    // On the wall's thread.
    private void Draw(in HookInfo info)
    {
        switch (info.Stage)
        {
            case HookStage.Created:
                triangle = new(info.Device.Device);
                break;
            case HookStage.Over:
                triangle?.Draw(info.Commands, info.Time, info.Size);
                break;
            case HookStage.Lost:
                triangle?.Dispose();
                triangle = null;
                break;
        }
    }
}
