using System.Diagnostics;
using System.Runtime.InteropServices;
using Microsoft.Win32;

namespace Vidwall.WinForms.Tests;

/// <summary>The screen and the mouse, as a user has them.</summary>
internal static class Desktop
{
    public const string ApplyDpi = "--apply-dpi";
    public const uint LeftDown = 2, LeftUp = 4, Wheel = 0x800;

    public static Form Open(Control content, int width = 320, int height = 180)
    {
        content.Dock = DockStyle.Fill;
        return Show(new Form { ClientSize = new(width, height), Controls = { content } });
    }

    public static T Show<T>(T form) where T : Form
    {
        (form.StartPosition, form.Location) = (FormStartPosition.Manual, new(40, 40));
        form.Show();
        return form;
    }

    public static Bitmap Capture(Control control)
    {
        var picture = new Bitmap(control.ClientSize.Width, control.ClientSize.Height);
        using var graphics = Graphics.FromImage(picture);
        graphics.CopyFromScreen(control.PointToScreen(Point.Empty), Point.Empty, picture.Size);
        return picture;
    }

    /// <summary>Waits until the screen passes the check, and keeps the last screenshot either way.</summary>
    public static void AwaitScreen(Control control, string name, Func<Bitmap, bool> check) => Await(
        () =>
        {
            // Wine may flush what GDI painted earlier over a child's last present. A playing wall covers that at once.
            if (control is VideoWall { Wall.IsDisposed: false } view)
                view.Wall.RequestRedraw();
            using var picture = Capture(control);
            picture.Save(Scratch($"{name}.png"));
            return check(picture);
        },
        $"the screen is right in {Scratch(name)}.png");

    public static void AwaitFilled(Control control, string name, Color color) => AwaitScreen(control, name, picture =>
        new Point[] { new(0, 0), new(picture.Width - 1, 0), new(0, picture.Height - 1), new(picture.Size - new Size(1, 1)), new(picture.Size / 2) }
            .All(point => picture.GetPixel(point.X, point.Y).IsNear(color)));

    public static void Mouse(Control control, Point point, params uint[] actions)
    {
        Cursor.Position = control.PointToScreen(point);
        foreach (uint action in actions)
            mouse_event(action, 0, 0, action == Wheel ? 120U : 0, 0);
    }

    // Wine gives its monitors the DPI that a process found in the registry at its start, once that sets the display mode.
    public static void SetDpi(int dpi)
    {
        if (!NativeLibrary.TryGetExport(NativeLibrary.Load("ntdll"), "wine_get_version", out _))
            throw new SkipException("only Wine's DPI can be set");
        Registry.SetValue(@"HKEY_CURRENT_USER\Control Panel\Desktop", "LogPixels", dpi);
        using var setter = Process.Start(Environment.ProcessPath!, [typeof(Desktop).Assembly.Location, ApplyDpi]);
        Await(() => setter.HasExited);
    }

    public static int ResetDisplayMode() => ChangeDisplaySettingsW(0, flags: 0x40000000);

    public static Size PhysicalSize(Control control)
    {
        That(GetClientRect(control.Handle, out var client));
        return client.Size;
    }

    [DllImport("user32")]
    private static extern void mouse_event(uint flags, int x, int y, uint data, nint extra);

    [DllImport("user32")]
    private static extern int ChangeDisplaySettingsW(nint mode, uint flags);

    // From an origin of zero, a RECT and a Rectangle are alike.
    [DllImport("user32")]
    private static extern bool GetClientRect(nint window, out Rectangle client);
}
