using static Vidwall.WinForms.Tests.Desktop;

namespace Vidwall.WinForms.Tests;

internal static class SampleTests
{
    public static void SixteenTilesHaveLabelsButtonsAndZoom()
    {
        using var form = Show(new SixteenTiles.WallForm(Scratch("clip.mov")));
        var view = form.Controls.OfType<VideoWall>().Single();
        var tiles = view.Wall.Tiles;
        void Press(string name) => ((Button)form.Controls.Find(name, searchAllChildren: true).Single()).PerformClick();
        Color Near(Bitmap picture, Tile tile, int x, int y) => picture.GetPixel(tile.PictureBounds.X + x, tile.PictureBounds.Y + y);
        // A label's box darkens the picture beside it by more than half.
        bool IsLabelled(Bitmap picture, Tile tile) =>
            picture.GetPixel(tile.Bounds.X + 7, tile.Bounds.Y + 12).GetBrightness() < Near(picture, tile, 2, 60).GetBrightness() / 2;

        Equal(tiles.Count, 16);
        AwaitScreen(form, "sample-sixteen", picture => tiles.All(tile => IsLabelled(picture, tile))
            && tiles.Select(tile => Near(picture, tile, 2, 60)).Distinct().Count() == 16);
        Press("Labels");
        AwaitScreen(form, "sample-sixteen-unlabelled", picture => !tiles.Any(tile => IsLabelled(picture, tile)));
        Press("Labels");

        var middle = tiles[5].Bounds.Location + (tiles[5].Bounds.Size / 2);
        Mouse(view, middle, LeftDown, LeftUp, LeftDown, LeftUp);
        Await(() => tiles[5].Bounds.Size == view.ClientSize);
        Mouse(view, middle, Wheel, Wheel, Wheel);
        Await(() => tiles[5].GetOptions().Zoom > 1.9);
        Press("Lose the GPU");
        Await(() => view.Wall.GetStats().Recoveries == 1);
        AwaitScreen(form, "sample-sixteen-zoomed", picture =>
            Math.Abs(picture.GetPixel(20, 300).GetHue() - picture.GetPixel(940, 300).GetHue()) < 9
            && picture.GetPixel(20, 300).GetBrightness() > 0.2);
        Press("Reset zoom");
        Equal(tiles[5].GetOptions().Zoom, 1);
    }

    public static void TheTriangleSpinsAndSurvivesALoss()
    {
        using var form = Show(new Triangle.TriangleForm());
        // At its centre the three corners' colours are mixed evenly.
        bool HasTriangle(Bitmap picture) =>
            picture.GetPixel(240, 180).IsNear(Color.FromArgb(85, 85, 85), 3) && picture.GetPixel(14, 14).IsNear(Color.MidnightBlue);

        AwaitScreen(form, "sample-triangle", HasTriangle);
        Equal(Math.Round(1 / form.Wall.GetStats().RefreshPeriod.TotalSeconds, 2), 60);
        Mouse(form, new(30, 30), LeftDown, LeftUp);
        Await(() => form.Wall.GetStats().Recoveries == 1);
        HashSet<Color> passing = [];
        AwaitScreen(form, "sample-triangle", picture =>
            HasTriangle(picture) && passing.Add(picture.GetPixel(240, 130)) && passing.Count > 3);
    }
}
