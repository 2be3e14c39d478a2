namespace Vidwall;

/// <summary>Describes a texture that a writer and a reader on different devices take turns at. It owns nothing.</summary>
public struct SharedTexture
{
    internal vw_shared_texture Native;

    /// <summary>A HANDLE, or the file descriptor of the memory.</summary>
    public long Handle { readonly get => Native.handle; set => Native.handle = value; }

    /// <summary>On Vulkan, the file descriptor of the semaphore.</summary>
    public long Semaphore { readonly get => Native.semaphore; set => Native.semaphore = value; }

    /// <summary>On Vulkan, a socket that hangs up when the other side dies, or -1.</summary>
    public long Lifeline { readonly get => Native.lifeline; set => Native.lifeline = value; }

    /// <summary>On Vulkan, the size of the allocation.</summary>
    public ulong MemoryBytes { readonly get => Native.memory_bytes; set => Native.memory_bytes = value; }

    /// <summary>In pixels.</summary>
    public int Width { readonly get => Native.width; set => Native.width = value; }

    /// <summary>In pixels.</summary>
    public int Height { readonly get => Native.height; set => Native.height = value; }

    /// <summary>Its format.</summary>
    public PixelLayout Pixels { readonly get => Native.pixels; set => Native.pixels = value; }

    /// <summary>On Direct3D 11, the handle is a legacy one and not an NT one.</summary>
    public bool Legacy { readonly get => Native.legacy; set => Native.legacy = value; }

    /// <summary>The sixteen bytes that hold the adapter's LUID, or Vulkan's device UUID.</summary>
    public unsafe Guid Adapter
    {
        readonly get
        {
            var copy = Native;
            return *(Guid*)copy.adapter;
        }
        set
        {
            fixed (byte* adapter = Native.adapter)
                *(Guid*)adapter = value;
        }
    }
}

/// <summary>Owns the handles or file descriptors of a <see cref="SharedTexture"/>.</summary>
public sealed class SharedTextureHandle : SafeHandle
{
    private readonly SharedTexture texture;

    /// <summary>Takes them over, as after receiving them from another process.</summary>
    public SharedTextureHandle(SharedTexture texture) : base((IntPtr)texture.Handle, ownsHandle: true) =>
        this.texture = texture;

    /// <summary>The description, which is good until this is disposed.</summary>
    public SharedTexture Texture => IsClosed ? throw new ObjectDisposedException(nameof(SharedTextureHandle)) : texture;

    /// <inheritdoc/>
    public override bool IsInvalid => texture.Width == 0;

    /// <inheritdoc/>
    protected override unsafe bool ReleaseHandle()
    {
        var native = texture.Native;
        Core.vw_shared_texture_close(&native);
        return true;
    }
}
