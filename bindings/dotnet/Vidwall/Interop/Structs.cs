// The C structs, field for field and under their own names. The tests compare them with the headers.
namespace Vidwall.Interop;

internal struct vw_point
{
    public float x, y;

    public static implicit operator vw_point(PointF point) => new() { x = point.X, y = point.Y };

    public static implicit operator PointF(vw_point point) => new(point.x, point.y);
}

internal struct vw_rect
{
    public int x, y, width, height;

    public static implicit operator vw_rect(Rectangle rect) =>
        new() { x = rect.X, y = rect.Y, width = rect.Width, height = rect.Height };

    public static implicit operator Rectangle(vw_rect rect) => new(rect.x, rect.y, rect.width, rect.height);
}

internal struct vw_area
{
    public float x, y, width, height;

    public static implicit operator vw_area(RectangleF area) =>
        new() { x = area.X, y = area.Y, width = area.Width, height = area.Height };

    public static implicit operator RectangleF(vw_area area) => new(area.x, area.y, area.width, area.height);
}

internal struct vw_color
{
    public byte r, g, b, a;

    public static implicit operator vw_color(Color color) => new() { r = color.R, g = color.G, b = color.B, a = color.A };

    public static implicit operator Color(vw_color color) =>
        (color.r | color.g | color.b | color.a) == 0 ? Color.Empty : Color.FromArgb(color.a, color.r, color.g, color.b);
}

internal struct vw_paint
{
    public vw_color fill, line;
    public float line_width;
}

internal unsafe struct vw_text
{
    public byte* text, font;
    public float size;
    public CBool bold;
    public vw_color color, outline;
    public float outline_width, wrap_width;
    public TextAlignment align;
}

internal struct vw_path_step
{
    public PathVerb verb;
    public ThreePoints points;
}

internal unsafe struct vw_mark
{
    public MarkKind kind;
    public Unit unit;
    public vw_area area;
    public vw_point* points;
    public int point_count;
    public vw_color color, fill;
    public float line_width;
    public byte* label;
    public float label_size;
    public int cells;
}

internal unsafe struct vw_frame
{
    public FrameFormat format;
    public int width, height;
    public ThreePointers planes;
    public ThreeInts pitches;
    public ThreeSizes lengths;
    public CBool bottom_up;
    public long pts;
    public vw_rect crop;
    public int aspect_width, aspect_height;
    public CBool flip_x, flip_y;
    public Rotation rotation;
    public YuvMatrix matrix;
    public SampleRange range;
    public ChromaSiting siting;
    public Transfer transfer;
    public Primaries primaries;
    public float mastering_peak, content_peak;
    public Scan scan;
    public vw_mark* marks;
    public int mark_count;
}

internal struct vw_image
{
    public nint data;
    public int width, height, pitch;
    public PixelLayout pixels;
    public CBool straight_alpha;
}

internal struct vw_device
{
    public nint device, queue, instance, physical_device;
    public uint queue_family;
}

internal struct vw_texture
{
    public ulong handle;
    public int width, height;
    public PixelLayout pixels;
    public uint slice, state;
}

internal unsafe struct vw_shared_texture
{
    public long handle, semaphore, lifeline;
    public ulong memory_bytes;
    public fixed byte adapter[16];
    public int width, height;
    public PixelLayout pixels;
    public CBool legacy;
}

internal unsafe struct vw_shared_memory
{
    public long handle;
    public ulong bytes;
    public fixed byte adapter[16];
}

internal struct vw_hook_info
{
    public HookStage stage;
    public Backend backend;
    public vw_device device;
    public long time;
    public int width, height;
    public uint format;
    public ulong render_pass;
    public nint commands;
    public ulong target, view;
    public nint direct2d;
}

internal unsafe struct vw_overlay_desc
{
    public ulong tile;
    public OverlayAnchor anchor;
    public vw_area area;
    public Unit unit;
    public int z;
    public CBool hidden;
    public float opacity;
    public byte* text, font;
    public float size;
    public CBool bold;
    public vw_color color, outline;
    public float outline_width;
    public vw_color box;
    public vw_image* image;
    public nint draw, user;
}

internal struct vw_stream_desc
{
    public StreamMode mode;
    public CBool no_tile, no_pixel_masks;
    public int queue_length;
    public nint clock;
    public long max_latency, stale_after, max_gap;
    public nint user;
}

internal struct vw_stream_stats
{
    public ulong received, shown, dropped, flushed;
    public int queued;
    public FrameFormat format;
    public int width, height, display_width, display_height;
    public long pts, next_pts, shown_at, latency, last_arrival;
    public CBool stale;
    public Result error;
    public ulong memory_bytes;
    public int walls;
}

internal struct vw_tile_desc
{
    public nint stream;
    public vw_area area;
    public Unit unit;
    public int z;
    public CBool hidden;
    public Fit fit;
    public float aspect;
    public CBool flip_x, flip_y;
    public Rotation rotation;
    public float zoom;
    public vw_point pan;
    public Quality quality;
    public ChromaFilter chroma;
    public Deinterlace deinterlace;
    public CBool no_tone_mapping;
    public float brightness, contrast, saturation, hue, gamma, sharpen;
}

internal struct vw_placement
{
    public vw_rect tile, picture;
}

internal struct vw_hit
{
    public ulong tile;
    public CBool on_picture;
    public vw_point source;
}

internal struct vw_window
{
    public WindowKind kind;
    public nint display;
    public ulong handle;
}

internal unsafe struct vw_adapter
{
    public ulong id, memory_bytes;
    public AdapterKind kind;
    public fixed byte name[128];
}

internal unsafe struct vw_event
{
    public WallEventKind kind;
    public Result result;
    public byte* message;
    public long time;
    [NotNeeded("stream_user finds the stream")]
    public nint stream;
    public nint stream_user;
    public long pts;
}

internal struct vw_wall_desc
{
    public vw_window window;
    public int width, height;
    public PixelLayout pixels;
    public Backend backend;
    public ulong adapter;
    public vw_device device;
    public Sharing sharing;
    public CBool manual;
    public double frame_rate;
    public CBool tearing, debug;
    public uint restrictions;
    public CBool report_frames;
    public nint log, on_event, hook;
    public CBool hook_under;
    public nint user;
}

internal struct vw_wall_style
{
    public int columns, rows, gap;
    public vw_color background;
    public CBool transparent;
    public float scale;
    public CBool continuous;
}

internal struct vw_wall_stats
{
    public Backend backend;
    public vw_adapter adapter;
    public WallState state;
    public int width, height;
    public float scale;
    public long refresh_period;
    public ulong draws, pixels_drawn, bytes_uploaded, bytes_copied, bitmaps_made, gpu_memory_bytes, losses, recoveries;
    public long last_recovery;
    public CBool quality_lowered;
}

internal unsafe struct vw_media_event
{
    public MediaEventKind kind;
    public MediaState state;
    public Result result;
    public byte* text;
    [NotNeeded("the callback's user finds the media")]
    public nint media;
}

internal unsafe struct vw_media_desc
{
    public byte* input, name;
    public nint stream_user;
    public MediaKind kind;
    public YuvMatrix matrix;
    public SampleRange range;
    public Sound sound;
    public HardwareDecoding hwdec;
    public CBool no_tile, insecure;
    public byte* trusted_certificates;
    public FrameFormat raw_format;
    public int raw_width, raw_height;
    public double raw_rate;
    public CBool hide_subtitles, no_wait, loop, paused;
    public long start;
    public nint in_step_with;
    public byte* subtitle_file, substream;
    public long max_latency, frozen_after;
    public CBool hide_status;
    public nint log, on_event, user;
}

internal unsafe struct vw_media_status
{
    public MediaKind kind;
    public MediaState state;
    public long since;
    public Result error;
    public fixed byte name[Limits.MediaTextBytes];
    public fixed byte message[Limits.MediaTextBytes];
    public fixed byte codec[32];
    public int display_width, display_height;
    public double frame_rate;
    public long position, duration;
    public CBool seekable, seeking, paused, loop;
    public double speed, volume;
    public CBool muted, sound, has_sound, audible, has_subtitles, subtitles_hidden, on_substream, hardware;
    public ulong reconnects, decode_errors, skipped;
}
