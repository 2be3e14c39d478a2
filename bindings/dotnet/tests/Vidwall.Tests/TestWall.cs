namespace Vidwall.Tests;

internal static class TestWall
{
    public const int Width = 64, Height = 36;

    public static Wall Manual(Action<WallOptions>? change = null) => Threaded(options =>
    {
        options.Manual = true;
        change?.Invoke(options);
    });

    public static Wall Threaded(Action<WallOptions>? change = null)
    {
        var options = new WallOptions { Width = Width, Height = Height };
        change?.Invoke(options);
        return new(options);
    }

    public static VideoImage Show(this Wall wall, double seconds = 0)
    {
        That(wall.Draw(TimeSpan.FromSeconds(seconds)));
        return wall.Snapshot();
    }

    public static void Shows(this Wall wall, Color color, double seconds = 0) => wall.Show(seconds).Has(Width / 2, Height / 2, color);
}
