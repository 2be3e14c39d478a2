namespace Vidwall;

/// <summary>Text, a panel or a picture over a tile or a wall. It stays until it, or its tile, is removed.</summary>
public sealed unsafe class Overlay : IHasHook
{
    private readonly object gate = new();
    private readonly Wall wall;
    private volatile OverlayOptions current = new();
    private CallbackKey? key;
    private ulong id;

    internal Overlay(Wall wall, OverlayOptions options)
    {
        this.wall = wall;
        SetOptions(options);
    }

    internal Tile? Tile => current.Tile;

    DrawHook? IHasHook.Hook => current.Draw;

    /// <summary>A copy of its settings.</summary>
    public OverlayOptions GetOptions() => current.Clone();

    /// <summary>Replaces every setting. Text that looks the same is not rasterised again.</summary>
    public void SetOptions(OverlayOptions options)
    {
        lock (gate)
        {
            var before = current;
            // First, because the render thread may call the new hook before the library returns.
            current = Checks.NotNull(options, nameof(options)).Clone();
            try
            {
                Send(current);
            }
            catch
            {
                current = before;
                throw;
            }
            wall.Contents.KeepLayer(this, current.Draw != null);
        }
    }

    /// <summary>Changes some settings at once, as in <c>label.Update(options => options.Text = "Yard")</c>.</summary>
    public void Update(Action<OverlayOptions> change)
    {
        lock (gate)
        {
            var options = GetOptions();
            Checks.NotNull(change, nameof(change))(options);
            SetOptions(options);
        }
    }

    /// <summary>Removes it, unless it is gone already.</summary>
    public void Remove()
    {
        Core.vw_overlay_remove(wall.Handle, id).Unless(Result.NotFound);
        wall.Contents.KeepLayer(this, false);
    }

    private void Send(OverlayOptions options)
    {
        using var scratch = Scratch.Rent();
        fixed (byte* pixels = options.Image?.Data)
        {
            var image = options.Image?.ToNative(pixels) ?? default;
            var desc = options.Native with
            {
                tile = options.Tile?.Id ?? 0,
                text = scratch.Text(options.Text),
                font = scratch.Text(options.Font),
                image = pixels == null ? null : &image,
                draw = options.Draw is null ? 0 : Callbacks.Hook,
                user = options.Draw is null ? 0 : (key ??= new(this)).Value,
            };
            ulong added = id;
            nuint size = (nuint)sizeof(vw_overlay_desc);
            if (id == 0)
                Core.vw_overlay_add_sized(wall.Handle, &desc, size, &added).Check();
            else
                Core.vw_overlay_set_sized(wall.Handle, id, &desc, size).Check();
            id = added;
        }
    }
}
