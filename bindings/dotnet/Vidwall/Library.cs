using System.Diagnostics;

namespace Vidwall;

/// <summary>What belongs to no one object.</summary>
public static unsafe class Library
{
    /// <summary>
    /// An exception left an event handler, hook, log handler or release action on one of the library's threads, and
    /// was stopped there. Without a handler it goes to <see cref="Trace"/>.
    /// </summary>
    public static event Action<Exception>? CallbackFailed;

    /// <summary>Of the native library in use, such as "0.1.0".</summary>
    public static string Version => Utf8.Read(Core.vw_version());

    /// <summary>"auto", "vulkan", "d3d11" or "d3d12"; null if there is no such back end.</summary>
    public static string? GetName(this Backend backend) => Utf8.ReadOptional(Core.vw_backend_name(backend));

    internal static void Report(Exception exception)
    {
        try
        {
            if (CallbackFailed is { } handler)
                handler(exception);
            else
                Trace.TraceError("vidwall: a callback threw {0}", exception);
        }
        catch (Exception)
        {
            // The caller is C, and there is nobody left to tell.
        }
    }
}

/// <summary>A call into the library failed, and changed nothing. The message is the library's own.</summary>
public sealed class VidwallException(Result result, string message) : Exception(message)
{
    /// <summary>The kind of failure.</summary>
    public Result Result => result;

    internal static unsafe VidwallException Last(Result result) => new(result, Utf8.Read(Core.vw_last_error()));
}

/// <summary>Requests past these fail at once.</summary>
public static class Limits
{
    /// <summary>The width or height of a frame, image or target.</summary>
    public const int MaxSize = 16384;
    /// <summary>The bytes of a frame.</summary>
    public const int MaxFrameBytes = 127 * 1024 * 1024;
    /// <summary>The planes of a frame.</summary>
    public const int MaxPlanes = 3;
    /// <summary>Streams on one wall.</summary>
    public const int MaxStreams = 1024;
    /// <summary>Tiles on one wall.</summary>
    public const int MaxTiles = 4096;
    /// <summary>Overlays on one wall.</summary>
    public const int MaxOverlays = 8192;
    /// <summary>Marks on one frame, and on one stream.</summary>
    public const int MaxMarks = 1024;
    /// <summary>Points in one mark or path.</summary>
    public const int MaxPoints = 4096;
    /// <summary>The bytes of one text, in UTF-8.</summary>
    public const int MaxTextBytes = 16384;
    /// <summary>Frames waiting in one stream.</summary>
    public const int MaxQueue = 256;
    /// <summary>The lowest <see cref="Media.Speed"/>.</summary>
    public const double MediaMinSpeed = 0.01;
    /// <summary>The highest <see cref="Media.Speed"/>.</summary>
    public const double MediaMaxSpeed = 100;
    /// <summary>The highest <see cref="Media.Volume"/>.</summary>
    public const double MediaMaxVolume = 2;

    internal const int MediaTextBytes = 512;
}
