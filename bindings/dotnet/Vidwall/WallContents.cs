namespace Vidwall;

/// <summary>The managed objects that a wall keeps alive, so that no picture vanishes at a garbage collection.</summary>
internal sealed class WallContents
{
    private readonly object gate = new();
    private readonly Dictionary<ulong, Tile> tiles = [];
    private readonly HashSet<Overlay> layers = [];
    private readonly HashSet<Media> media = [];
    private bool closed;

    public Tile Add(Tile tile)
    {
        lock (gate)
        {
            Prune();
            return tiles[tile.Id] = tile;
        }
    }

    public Tile? FindTile(ulong id)
    {
        lock (gate)
            return tiles.TryGetValue(id, out var tile) ? tile : null;
    }

    public Tile[] ListTiles()
    {
        lock (gate)
        {
            Prune();
            return [.. tiles.Values.OrderBy(tile => tile.Id)];
        }
    }

    public void KeepLayer(Overlay overlay, bool keep)
    {
        lock (gate)
            _ = keep ? layers.Add(overlay) : layers.Remove(overlay);
    }

    /// <summary>False once the wall is being disposed.</summary>
    public bool TryAdd(Media opened)
    {
        lock (gate)
            return !closed && media.Add(opened);
    }

    public void Remove(Media closing)
    {
        lock (gate)
            media.Remove(closing);
    }

    /// <summary>Gives the media that are still open.</summary>
    public Media[] Close()
    {
        lock (gate)
        {
            closed = true;
            tiles.Clear();
            layers.Clear();
            return [.. media];
        }
    }

    // The library removes tiles with their stream, and overlays with their tile, without saying so.
    private void Prune()
    {
        foreach (var tile in tiles.Values.Where(tile => tile.IsGone).ToArray())
            tiles.Remove(tile.Id);
        layers.RemoveWhere(layer => layer.Tile is { IsGone: true });
    }
}
