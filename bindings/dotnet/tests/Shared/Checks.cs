using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Vidwall.Testing;

internal static class Checks
{
    /// <summary>What <see cref="Await"/> does between looks.</summary>
    public static Action Idle { get; set; } = () => { };

    /// <summary>The file of that name among those that tools/dotnet-test makes.</summary>
    public static string Scratch(string name) => Path.Combine("build-dotnet", "test", name);

    public static void That(bool truth, [CallerArgumentExpression(nameof(truth))] string claim = "")
    {
        if (!truth)
            throw new InvalidOperationException($"not so: {claim}");
    }

    public static void Equal<T>(T actual, T expected, [CallerArgumentExpression(nameof(actual))] string name = "") =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{name} is {expected}, for it is {actual}");

    public static void Near(PointF actual, PointF expected, float tolerance = 0.01F) =>
        That(Math.Abs(actual.X - expected.X) <= tolerance && Math.Abs(actual.Y - expected.Y) <= tolerance, $"{actual} is {expected}");

    public static bool IsNear(this Color actual, Color expected, int tolerance = 2) =>
        new[] { actual.R - expected.R, actual.G - expected.G, actual.B - expected.B }.All(step => Math.Abs(step) <= tolerance);

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T expected)
        {
            return expected;
        }
        throw new InvalidOperationException($"there was no {typeof(T).Name}");
    }

    public static void Fails(Action action, Result result, string word)
    {
        var failure = Throws<VidwallException>(action);
        That(failure.Result == result && failure.Message.Contains(word), $"{failure.Result}, '{failure.Message}' is {result}, '{word}'");
    }

    public static void Await(Func<bool> condition, [CallerArgumentExpression(nameof(condition))] string claim = "")
    {
        for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(10))
        {
            That(waited.Elapsed.TotalSeconds < 60, claim);
            Idle();
        }
    }

    public static void CollectGarbage()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
    }

    public static Task InBackground(Action work) => Task.Factory.StartNew(work, TaskCreationOptions.LongRunning);

    public static byte[] PixelsOf(Color color, int count) =>
        [.. Enumerable.Repeat(new[] { color.R, color.G, color.B }, count).SelectMany(pixel => pixel)];

    public static void Push(this VideoStream stream, Color color, TimeSpan? timestamp = null) =>
        stream.Push(new VideoFrame(FrameFormat.Rgb, 32, 18) { Timestamp = timestamp }, PixelsOf(color, 32 * 18));

    public static Color At(this VideoImage image, int x, int y)
    {
        var pixel = image.Data.AsSpan(4 * ((y * image.Width) + x));
        return image.Pixels == PixelLayout.Rgba ? Color.FromArgb(pixel[0], pixel[1], pixel[2]) : Color.FromArgb(pixel[2], pixel[1], pixel[0]);
    }

    public static void Has(this VideoImage image, int x, int y, Color expected) =>
        That(image.At(x, y).IsNear(expected), $"{image.At(x, y)} at {x}, {y} is {expected}");
}
