namespace Vidwall;

/// <summary>A GPU, or a software rasteriser.</summary>
public sealed unsafe class Adapter
{
    internal Adapter(vw_adapter native) =>
        (Id, Name, Kind, MemoryBytes) = (native.id, Utf8.Read(native.name), native.kind, (long)native.memory_bytes);

    /// <summary>Tells it from the others.</summary>
    public ulong Id { get; }

    /// <summary>As the driver gives it.</summary>
    public string Name { get; }

    /// <summary>What sort it is.</summary>
    public AdapterKind Kind { get; }

    /// <summary>The size of its memory.</summary>
    public long MemoryBytes { get; }

    /// <summary>The adapters of a back end, the best first.</summary>
    public static IReadOnlyList<Adapter> List(Backend backend = Backend.Auto)
    {
        using var scratch = Scratch.Rent();
        int capacity, count;
        Core.vw_list_adapters(backend, null, 0, &capacity).Check();
        var native = scratch.Allocate<vw_adapter>(capacity);
        Core.vw_list_adapters(backend, native, capacity, &count).Check();
        return Enumerable.Range(0, Math.Min(capacity, count)).Select(i => new Adapter(native[i])).ToArray();
    }

    /// <inheritdoc/>
    public override string ToString() => Name;
}
