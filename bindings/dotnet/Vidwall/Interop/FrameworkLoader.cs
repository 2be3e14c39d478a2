#if NETSTANDARD
namespace Vidwall.Interop;

/// <summary>
/// .NET Framework does not pick native libraries by the process's bitness, so this loads them from where
/// Vidwall.targets puts them. Where they are not there, the usual search goes on.
/// </summary>
internal static class FrameworkLoader
{
    private const uint FindImportsBesideIt = 8;

    public static void Load(string name)
    {
        if (Environment.OSVersion.Platform != PlatformID.Win32NT)
            return;
        string runtime = Environment.Is64BitProcess ? "win-x64" : "win-x86";
        string path = Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "runtimes", runtime, "native", name + ".dll");
        if (File.Exists(path))
            LoadLibraryExW(path, IntPtr.Zero, FindImportsBesideIt);
    }

    [DllImport("kernel32", CharSet = CharSet.Unicode, ExactSpelling = true)]
    private static extern IntPtr LoadLibraryExW(string path, IntPtr reserved, uint flags);
}
#endif
