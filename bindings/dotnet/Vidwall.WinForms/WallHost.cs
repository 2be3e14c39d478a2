namespace Vidwall.WinForms;

/// <summary>
/// Puts a wall on an existing control, such as a Panel, and keeps it there while the control's window comes, goes and
/// changes size or DPI. It is disposed with the control. Make it on the control's thread, where the events of the wall
/// and its media then run.
/// </summary>
public sealed class WallHost : IDisposable
{
    private const float ZoomPerNotch = 1.25F, WheelNotch = 120;

    private readonly Control control;
    private Tile? dragged;
    private Point draggedFrom;

    /// <summary>Makes a wall on the control, which need not have a window yet.</summary>
    /// <param name="control">Its own child controls show over the wall.</param>
    /// <param name="options">The window and the event context in them are not read.</param>
    public WallHost(Control control, WallOptions? options = null)
    {
        this.control = control ?? throw new ArgumentNullException(nameof(control));
        if (control.IsDisposed)
            throw new ObjectDisposedException(control.Name);
        if (control.InvokeRequired)
            throw new InvalidOperationException("A wall is attached on the thread of its control.");
        options = options?.Clone() ?? new();
        options.Window = control.IsHandleCreated ? WallWindow.Win32(control.Handle) : default;
        // Unlike Control.BeginInvoke, this works while the control has no window.
        options.EventContext = new WindowsFormsSynchronizationContext();
        Wall = new(options);
        if (!control.IsHandleCreated)
            Wall.Resize(0, 0);
        control.HandleCreated += OnHandleCreated;
        control.HandleDestroyed += OnHandleDestroyed;
        control.Disposed += OnDisposed;
        control.MouseDown += OnMouseDown;
        control.MouseUp += OnMouseUp;
        control.MouseMove += OnMouseMove;
        control.MouseClick += OnMouseClick;
        control.MouseDoubleClick += OnMouseDoubleClick;
        control.MouseWheel += OnMouseWheel;
    }

    /// <summary>A button was pressed.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseDown;

    /// <summary>A button was released.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseUp;

    /// <summary>The mouse moved.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseMove;

    /// <summary>A button was clicked.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseClick;

    /// <summary>A button was clicked twice.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseDoubleClick;

    /// <summary>The wheel turned.</summary>
    public event EventHandler<TileMouseEventArgs>? TileMouseWheel;

    /// <summary>The wall, which works on any thread and draws on its own.</summary>
    public Wall Wall { get; }

    /// <summary>The wheel zooms the tile under the mouse, and the left button drags it.</summary>
    public bool MouseZoom { get; set; }

    /// <summary>Disposes the wall, and gives the control back.</summary>
    public void Dispose()
    {
        control.HandleCreated -= OnHandleCreated;
        control.HandleDestroyed -= OnHandleDestroyed;
        control.Disposed -= OnDisposed;
        control.MouseDown -= OnMouseDown;
        control.MouseUp -= OnMouseUp;
        control.MouseMove -= OnMouseMove;
        control.MouseClick -= OnMouseClick;
        control.MouseDoubleClick -= OnMouseDoubleClick;
        control.MouseWheel -= OnMouseWheel;
        Wall.Dispose();
    }

    private void OnHandleCreated(object? sender, EventArgs e) => UseWall(() => Wall.SetWindow(WallWindow.Win32(control.Handle)));

    private void OnHandleDestroyed(object? sender, EventArgs e) => UseWall(() =>
    {
        Wall.SetWindow(default);
        Wall.Resize(0, 0);
    });

    private void OnDisposed(object? sender, EventArgs e) => Dispose();

    private void OnMouseDown(object? sender, MouseEventArgs e) => Raise(TileMouseDown, e, found =>
        (dragged, draggedFrom) = (e.Button == MouseButtons.Left ? found.Tile : null, e.Location));

    private void OnMouseUp(object? sender, MouseEventArgs e) => Raise(TileMouseUp, e, _ => dragged = null);

    private void OnMouseMove(object? sender, MouseEventArgs e) => Raise(TileMouseMove, e, _ =>
    {
        if (e.Button == MouseButtons.Left)
            dragged?.PanBy(e.X - draggedFrom.X, e.Y - draggedFrom.Y);
        draggedFrom = e.Location;
    });

    private void OnMouseClick(object? sender, MouseEventArgs e) => Raise(TileMouseClick, e);

    private void OnMouseDoubleClick(object? sender, MouseEventArgs e) => Raise(TileMouseDoubleClick, e);

    private void OnMouseWheel(object? sender, MouseEventArgs e) => Raise(TileMouseWheel, e, found =>
    {
        bool zoomed = found.Tile?.ZoomAt(CentreOf(e), (float)Math.Pow(ZoomPerNotch, e.Delta / WheelNotch)) ?? false;
        // Or else a scrolling parent would move too.
        if (zoomed && e is HandledMouseEventArgs wheel)
            wheel.Handled = true;
    });

    private static PointF CentreOf(MouseEventArgs e) => new(e.X + 0.5F, e.Y + 0.5F);

    private void Raise(EventHandler<TileMouseEventArgs>? handlers, MouseEventArgs e, Action<Hit>? zoomOrPan = null)
    {
        Hit? hit = null;
        UseWall(() =>
        {
            hit = Wall.HitTest(CentreOf(e));
            if (MouseZoom)
                zoomOrPan?.Invoke(hit.Value);
        });
        if (hit.HasValue)
            handlers?.Invoke(this, new(e, hit.Value));
    }

    // Any thread may dispose the wall, or take a tile away, at any moment. Neither may break the window procedure.
    private void UseWall(Action use)
    {
        try
        {
            use();
        }
        catch (Exception e) when (Wall.IsDisposed || e is VidwallException { Result: Result.NotFound })
        {
            dragged = null;
        }
    }
}

/// <summary>A mouse event, with what is under the centre of the mouse's pixel.</summary>
public sealed class TileMouseEventArgs : MouseEventArgs
{
    private readonly Hit hit;

    internal TileMouseEventArgs(MouseEventArgs mouse, Hit hit)
        : base(mouse.Button, mouse.Clicks, mouse.X, mouse.Y, mouse.Delta) => this.hit = hit;

    /// <inheritdoc cref="Hit.Tile"/>
    public Tile? Tile => hit.Tile;

    /// <inheritdoc cref="Hit.OnPicture"/>
    public bool OnPicture => hit.OnPicture;

    /// <inheritdoc cref="Hit.Source"/>
    public PointF Source => hit.Source;

    /// <summary>The pixel of the frame that holds <see cref="Source"/>.</summary>
    public Point SourcePixel => new((int)Math.Floor(Source.X), (int)Math.Floor(Source.Y));
}
