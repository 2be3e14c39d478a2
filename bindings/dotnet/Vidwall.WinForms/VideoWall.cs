using System.ComponentModel;

namespace Vidwall.WinForms;

/// <summary>A control that shows a wall. The wall is made when it is first used, so the designer needs no GPU.</summary>
[DefaultEvent(nameof(TileMouseClick))]
[Description("Shows video streams, files and cameras on the GPU.")]
public class VideoWall : Control
{
    private readonly int uiThread = Environment.CurrentManagedThreadId;
    private readonly WindowsFormsSynchronizationContext ui = new();
    private volatile WallHost? host;
    private WallOptions options = new();
    private bool mouseZoom;

    /// <summary>Makes the control, but not yet its wall.</summary>
    public VideoWall() => base.BackColor = Color.Black;

    /// <inheritdoc cref="WallHost.TileMouseDown"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseDown;

    /// <inheritdoc cref="WallHost.TileMouseUp"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseUp;

    /// <inheritdoc cref="WallHost.TileMouseMove"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseMove;

    /// <inheritdoc cref="WallHost.TileMouseClick"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseClick;

    /// <inheritdoc cref="WallHost.TileMouseDoubleClick"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseDoubleClick;

    /// <inheritdoc cref="WallHost.TileMouseWheel"/>
    [Category("Mouse")]
    public event EventHandler<TileMouseEventArgs>? TileMouseWheel;

    /// <summary>
    /// The wall, which works on any thread. Its events, and those of its media, run on the control's thread. A first use
    /// from another thread waits for that one.
    /// </summary>
    [Browsable(false)]
    [DesignerSerializationVisibility(DesignerSerializationVisibility.Hidden)]
    public Wall Wall
    {
        get
        {
            if (host is null && Environment.CurrentManagedThreadId != uiThread)
                ui.Send(_ => Attach(), null);
            return Attach().Wall;
        }
    }

    /// <summary>What <see cref="Wall"/> will be made with. Setting it after that throws.</summary>
    [Browsable(false)]
    [DesignerSerializationVisibility(DesignerSerializationVisibility.Hidden)]
    public WallOptions Options
    {
        get => options;
        set => options = host is null ? value : throw new InvalidOperationException("Set Options before the first use of Wall.");
    }

    /// <inheritdoc cref="WallHost.MouseZoom"/>
    [Category("Behavior")]
    [DefaultValue(false)]
    [Description("The wheel zooms the tile under the mouse, and the left button drags it.")]
    public bool MouseZoom
    {
        get => mouseZoom;
        set
        {
            mouseZoom = value;
            if (host != null)
                host.MouseZoom = value;
        }
    }

    /// <summary>What shows between and beside the pictures.</summary>
    [DefaultValue(typeof(Color), nameof(Color.Black))]
    public override Color BackColor { get => base.BackColor; set => base.BackColor = value; }

    /// <inheritdoc/>
    protected override Size DefaultSize => new(320, 180);

    /// <inheritdoc/>
    protected override void OnBackColorChanged(EventArgs e)
    {
        ApplyBackColor();
        base.OnBackColorChanged(e);
    }

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        // Before the window goes, which spares the wall a move off it.
        if (disposing)
            host?.Dispose();
        base.Dispose(disposing);
    }

    private void ApplyBackColor()
    {
        if (host is { Wall.IsDisposed: false })
            host.Wall.UpdateStyle(style => style.Background = BackColor);
    }

    private WallHost Attach()
    {
        if (host != null)
            return host;
        var made = new WallHost(this, options) { MouseZoom = mouseZoom };
        made.TileMouseDown += (_, e) => TileMouseDown?.Invoke(this, e);
        made.TileMouseUp += (_, e) => TileMouseUp?.Invoke(this, e);
        made.TileMouseMove += (_, e) => TileMouseMove?.Invoke(this, e);
        made.TileMouseClick += (_, e) => TileMouseClick?.Invoke(this, e);
        made.TileMouseDoubleClick += (_, e) => TileMouseDoubleClick?.Invoke(this, e);
        made.TileMouseWheel += (_, e) => TileMouseWheel?.Invoke(this, e);
        host = made;
        ApplyBackColor();
        return made;
    }
}
