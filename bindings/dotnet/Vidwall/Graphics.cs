namespace Vidwall;

/// <summary>A device of a graphics API, as raw pointers to which no reference is added.</summary>
public struct GraphicsDevice
{
    internal vw_device Native;

    /// <summary>An ID3D11Device, ID3D12Device or VkDevice.</summary>
    public IntPtr Device { readonly get => Native.device; set => Native.device = value; }

    /// <summary>A direct ID3D12CommandQueue, or a VkQueue.</summary>
    public IntPtr Queue { readonly get => Native.queue; set => Native.queue = value; }

    /// <summary>The VkInstance.</summary>
    public IntPtr Instance { readonly get => Native.instance; set => Native.instance = value; }

    /// <summary>The VkPhysicalDevice.</summary>
    public IntPtr PhysicalDevice { readonly get => Native.physical_device; set => Native.physical_device = value; }

    /// <summary>Of the VkQueue.</summary>
    public uint QueueFamily { readonly get => Native.queue_family; set => Native.queue_family = value; }
}

/// <summary>A 2D texture on a wall's device, with one mip level and one sample.</summary>
public struct GraphicsTexture
{
    internal vw_texture Native;

    /// <summary>An ID3D11Texture2D or ID3D12Resource pointer, or a VkImage.</summary>
    public ulong Handle { readonly get => Native.handle; set => Native.handle = value; }

    /// <summary>In pixels.</summary>
    public int Width { readonly get => Native.width; set => Native.width = value; }

    /// <summary>In pixels.</summary>
    public int Height { readonly get => Native.height; set => Native.height = value; }

    /// <summary>Its UNORM format; not read for a frame.</summary>
    public PixelLayout Pixels { readonly get => Native.pixels; set => Native.pixels = value; }

    /// <summary>On Direct3D 11, the array slice of a frame.</summary>
    public uint Slice { readonly get => Native.slice; set => Native.slice = value; }

    /// <summary>The D3D12_RESOURCE_STATES or VkImageLayout in which the wall finds it, and leaves it.</summary>
    public uint State { readonly get => Native.state; set => Native.state = value; }
}

/// <summary>
/// Your own drawing. It runs on the thread that draws, while that holds the device: it cannot draw the wall or take
/// snapshots, and must never wait for another thread, the UI's least of all.
/// </summary>
public delegate void DrawHook(in HookInfo info);

/// <summary>What a <see cref="DrawHook"/> draws with, until it returns. The target and viewport are bound.</summary>
public readonly struct HookInfo
{
    private readonly vw_hook_info Native;

    internal HookInfo(in vw_hook_info native) => Native = native;

    /// <summary>The wall's device.</summary>
    public GraphicsDevice Device => new() { Native = Native.device };

    /// <summary>Of the target, from <see cref="HookStage.Resized"/> on.</summary>
    public Size Size => new(Native.width, Native.height);

    /// <summary>Why the hook is called.</summary>
    public HookStage Stage => Native.stage;

    /// <summary>The API that the handles belong to.</summary>
    public Backend Backend => Native.backend;

    /// <summary>What the wall is drawing for.</summary>
    public TimeSpan Time => Nanoseconds.ToTime(Native.time);

    /// <summary>The target's DXGI_FORMAT or VkFormat.</summary>
    public uint Format => Native.format;

    /// <summary>The VkRenderPass to make pipelines for.</summary>
    public ulong RenderPass => Native.render_pass;

    /// <summary>While drawing, an ID3D11DeviceContext, ID3D12GraphicsCommandList or VkCommandBuffer.</summary>
    public IntPtr Commands => Native.commands;

    /// <summary>While drawing, an ID3D11Texture2D, ID3D12Resource or VkImage.</summary>
    public ulong Target => Native.target;

    /// <summary>While drawing, an ID3D11RenderTargetView, a CPU descriptor's ptr, or a VkImageView.</summary>
    public ulong View => Native.view;

    /// <summary>For a layer on Direct3D 11, an ID2D1RenderTarget between BeginDraw and EndDraw.</summary>
    public IntPtr Direct2D => Native.direct2d;
}
