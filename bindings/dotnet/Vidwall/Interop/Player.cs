using static System.Runtime.InteropServices.CallingConvention;

namespace Vidwall.Interop;

/// <summary>The functions of libvidwall-media, which is loaded only when one is called.</summary>
internal static unsafe class Player
{
    private const string Name = "vidwall-media";

    static Player()
    {
        // It imports libvidwall by a versioned name, which only the loaded library has.
        Core.vw_version();
#if NETSTANDARD
        FrameworkLoader.Load(Name);
#endif
    }

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern MediaKind vw_media_kind_of(byte* input);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_media_redact(byte* input, byte* text, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_open_sized(WallHandle wall, vw_media_desc* desc, nuint size, out MediaHandle media);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_media_stop(nint media);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_media_close(nint media);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_wait(MediaHandle media, long timeout);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern nint vw_media_stream(MediaHandle media);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_get_status_sized(MediaHandle media, vw_media_status* status, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_tile(MediaHandle media, ulong tile);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_paused(MediaHandle media, [MarshalAs(UnmanagedType.U1)] bool paused);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_seek(MediaHandle media, long position);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_step(MediaHandle media, int frames);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_speed(MediaHandle media, double speed);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_loop(MediaHandle media, [MarshalAs(UnmanagedType.U1)] bool loop);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_sound(MediaHandle media, [MarshalAs(UnmanagedType.U1)] bool on);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_volume(MediaHandle media, double volume);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_muted(MediaHandle media, [MarshalAs(UnmanagedType.U1)] bool muted);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_hide_subtitles(MediaHandle media, [MarshalAs(UnmanagedType.U1)] bool hidden);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern byte* vw_media_subtitle_file(MediaHandle media);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_get_subtitle(MediaHandle media, byte* text, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_media_set_feed(MediaHandle media, Feed choice);
}
