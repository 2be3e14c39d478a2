using static System.Runtime.InteropServices.CallingConvention;

namespace Vidwall.Interop;

[UnmanagedFunctionPointer(Cdecl)]
internal unsafe delegate void vw_log_fn(nint user, LogSeverity level, byte* message);

[UnmanagedFunctionPointer(Cdecl)]
internal unsafe delegate void vw_event_fn(nint user, vw_event* happened);

[UnmanagedFunctionPointer(Cdecl)]
internal unsafe delegate void vw_hook_fn(nint user, vw_hook_info* info);

[UnmanagedFunctionPointer(Cdecl)]
internal delegate void vw_release_fn(nint user);

[UnmanagedFunctionPointer(Cdecl)]
internal unsafe delegate void vw_media_event_fn(nint user, vw_media_event* happened);

internal interface IHasLog
{
    LogQueue? Log { get; }
}

internal interface IHasHook
{
    DrawHook? Hook { get; }
}

/// <summary>Every way from C into managed code. The delegates live as long as the process, and never throw.</summary>
internal static unsafe class Callbacks
{
    public static readonly nint Log = Keep<vw_log_fn>(static (user, level, message) => Guard(&OnLog, user, message, level));
    public static readonly nint WallEvent = Keep<vw_event_fn>(static (user, data) => Guard(&OnWallEvent, user, data));
    public static readonly nint Hook = Keep<vw_hook_fn>(static (user, info) => Guard(&OnHook, user, info));
    public static readonly nint Release = Keep<vw_release_fn>(static user => Guard(&OnRelease, user, null));
    public static readonly nint MediaEvent = Keep<vw_media_event_fn>(static (user, data) => Guard(&OnMediaEvent, user, data));

    private static nint Keep<T>(T callback) where T : Delegate
    {
        GCHandle.Alloc(callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }

    private static void Guard(delegate*<in Call, void> handler, nint user, void* data, LogSeverity level = default)
    {
        try
        {
            handler(new Call(user, (nint)data, level));
        }
        catch (Exception exception)
        {
            Library.Report(exception);
        }
    }

    private static void OnLog(in Call call) =>
        (CallbackKey.Find(call.User) as IHasLog)?.Log?.Add(call.Level, Utf8.Read((byte*)call.Data));

    private static void OnHook(in Call call) =>
        (CallbackKey.Find(call.User) as IHasHook)?.Hook?.Invoke(new HookInfo(*(vw_hook_info*)call.Data));

    private static void OnRelease(in Call call) => Loan.End(call.User);

    private static void OnWallEvent(in Call call)
    {
        var happened = (vw_event*)call.Data;
        if (happened->kind == WallEventKind.Destroyed)
            CallbackKey.Forget(call.User);
        else
            (CallbackKey.Find(call.User) as Wall)?.Deliver(new WallEvent(happened));
    }

    private static void OnMediaEvent(in Call call)
    {
        var happened = (vw_media_event*)call.Data;
        if (happened->kind == MediaEventKind.Closed)
            CallbackKey.Forget(call.User);
        else
            (CallbackKey.Find(call.User) as Media)?.Deliver(happened->kind, new MediaEvent(happened));
    }

    private record struct Call(nint User, nint Data, LogSeverity Level);
}

/// <summary>
/// Hands log lines on in order, away from the library's threads. Those log with their locks held, so a handler that
/// ran there could neither call the library nor wait for the UI thread.
/// </summary>
internal sealed class LogQueue(Action<LogSeverity, string> handler, SynchronizationContext? context)
{
    private readonly object gate = new();
    private Task newest = Task.CompletedTask;

    public static LogQueue? For(Action<LogSeverity, string>? handler, SynchronizationContext? context) =>
        handler is null ? null : new LogQueue(handler, context);

    public void Add(LogSeverity level, string message)
    {
        if (context != null)
        {
            context.Post(_ => handler(level, message), null);
            return;
        }
        lock (gate)
            newest = newest.ContinueWith(_ => Write(level, message), TaskScheduler.Default);
    }

    private void Write(LogSeverity level, string message)
    {
        try
        {
            handler(level, message);
        }
        catch (Exception exception)
        {
            Library.Report(exception);
        }
    }
}
