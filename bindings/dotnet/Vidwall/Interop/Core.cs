using static System.Runtime.InteropServices.CallingConvention;

namespace Vidwall.Interop;

/// <summary>The functions of libvidwall.</summary>
internal static unsafe class Core
{
    private const string Name = "vidwall";

#if NETSTANDARD
    static Core() => FrameworkLoader.Load(Name);

#endif
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern byte* vw_last_error();
    [NotNeeded("exceptions carry the errors of managed code")]
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_set_last_error(Result result, byte* message);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern byte* vw_version();
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern long vw_now();

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_create(int width, int height, out CanvasHandle canvas);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_canvas_destroy(nint canvas);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_clear(CanvasHandle canvas, vw_color color);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_draw_rect(CanvasHandle canvas, vw_area area, float corner_radius, vw_paint* paint);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_draw_ellipse(CanvasHandle canvas, vw_area area, vw_paint* paint);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_draw_path(CanvasHandle canvas, vw_path_step* steps, int count, vw_paint* paint);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_draw_image(CanvasHandle canvas, vw_image* image, vw_area area);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_draw_text_sized(CanvasHandle canvas, vw_text* text, nuint size, vw_point top_left);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_canvas_get_image(CanvasHandle canvas, vw_image* image);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_text_measure_sized(vw_text* text, nuint text_size, vw_point* size);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_clock_create(out ClockHandle clock);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_clock_destroy(nint clock);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_clock_set(ClockHandle clock, long position, long at);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern long vw_clock_position(ClockHandle clock, long at);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_clock_set_paused(ClockHandle clock, [MarshalAs(UnmanagedType.U1)] bool paused);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_clock_set_rate(ClockHandle clock, double rate);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern byte* vw_format_name(FrameFormat format);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern FrameFormat vw_format_from_name(byte* name);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_format_frame_bytes(FrameFormat format, int width, int height, nuint* bytes);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_image_load(byte* path, vw_image* image);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_image_save_png(vw_image* image, byte* path);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_image_free(vw_image* image);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_overlay_add_sized(WallHandle wall, vw_overlay_desc* desc, nuint size, ulong* overlay);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_overlay_set_sized(WallHandle wall, ulong overlay, vw_overlay_desc* desc, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_overlay_remove(WallHandle wall, ulong overlay);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_create_sized(WallHandle wall, vw_stream_desc* desc, nuint size, out StreamHandle stream);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_stream_destroy(nint stream);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_stream_close(nint stream);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern ulong vw_stream_tile(StreamHandle stream);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern nint vw_stream_clock(StreamHandle stream);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_push_sized(StreamHandle stream, vw_frame* frame, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_push_image(StreamHandle stream, vw_image* image, long pts);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_acquire_sized(StreamHandle stream, vw_frame* frame, nuint size, nint* buffer);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_commit_sized(StreamHandle stream, vw_frame* frame, nuint size, nint buffer);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_lend_sized(StreamHandle stream, vw_frame* frame, nuint size, nint release, nint user);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_lend_texture_sized(
        StreamHandle stream, vw_frame* frame, nuint size, WallHandle wall, vw_texture* texture, nint release, nint user);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_lend_buffer_sized(
        StreamHandle stream, vw_frame* frame, nuint size, BufferHandle buffer, nint release, nint user);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_wait_for_room(StreamHandle stream, long timeout);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_flush(StreamHandle stream, FlushMode picture);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_set_marks(StreamHandle stream, vw_mark* marks, int count);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_stream_get_stats_sized(StreamHandle stream, vw_stream_stats* stats, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_buffer_release(nint buffer);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_add_sized(WallHandle wall, vw_tile_desc* desc, nuint size, ulong* tile);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_get_sized(WallHandle wall, ulong tile, vw_tile_desc* desc, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_set_sized(WallHandle wall, ulong tile, vw_tile_desc* desc, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_remove(WallHandle wall, ulong tile);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_zoom_at(WallHandle wall, ulong tile, vw_point point, float factor);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_pan_by(WallHandle wall, ulong tile, vw_point pixels);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_get_placement(WallHandle wall, ulong tile, vw_placement* placement);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_tile_source_to_wall(WallHandle wall, ulong tile, vw_point source, vw_point* point);

    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern byte* vw_backend_name(Backend backend);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_list_adapters(Backend backend, vw_adapter* adapters, int capacity, int* count);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_create_sized(vw_wall_desc* desc, nuint size, out WallHandle wall);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_wall_destroy(nint wall);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_draw(WallHandle wall, long time);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_finish(WallHandle wall);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_request_redraw(WallHandle wall);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_resize(WallHandle wall, int width, int height);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_set_window(WallHandle wall, vw_window window);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_get_style_sized(WallHandle wall, vw_wall_style* style, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_set_style_sized(WallHandle wall, vw_wall_style* style, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_get_stats_sized(WallHandle wall, vw_wall_stats* stats, nuint size);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_snapshot(WallHandle wall, vw_image* image);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_snapshot_stream(WallHandle wall, StreamHandle stream, vw_image* image);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_simulate_loss(WallHandle wall);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_hit_test(WallHandle wall, vw_point point, vw_hit* hit);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_get_device(WallHandle wall, vw_device* device);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_retain_device(WallHandle wall, vw_device* device);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_create_buffer(
        WallHandle wall, nuint bytes, vw_shared_memory* shared, out BufferHandle buffer);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_set_device(WallHandle wall, vw_device* device);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_set_texture(WallHandle wall, vw_texture* texture);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_export(WallHandle wall, vw_shared_texture* shared);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern Result vw_wall_import(WallHandle wall, StreamHandle stream, vw_shared_texture* shared);
    [DllImport(Name, CallingConvention = Cdecl)]
    public static extern void vw_shared_texture_close(vw_shared_texture* shared);
}
