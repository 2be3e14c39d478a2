namespace Vidwall.WinForms.Tests;

internal static class Program
{
    [STAThread]
    private static int Main(string[] args)
    {
        Application.SetHighDpiMode(HighDpiMode.PerMonitorV2);
        if (args is [Desktop.ApplyDpi])
            return Desktop.ResetDisplayMode();
        Application.SetUnhandledExceptionMode(UnhandledExceptionMode.CatchException);
        Application.ThreadException += (_, e) => Runner.Strays.Enqueue(e.Exception);
        Application.EnableVisualStyles();
        Idle = Application.DoEvents;
        Runner.Run(args);
        return 0;
    }
}
