using Microsoft.Win32.SafeHandles;

namespace Vidwall;

/// <summary>Memory on a wall's Vulkan device that another API, such as CUDA, opens and writes frames to.</summary>
public sealed unsafe class DeviceBuffer : IDisposable
{
    internal readonly BufferHandle Handle;

    internal DeviceBuffer(Wall wall, int bytes)
    {
        vw_shared_memory shared;
        Core.vw_wall_create_buffer(wall.Handle, (nuint)bytes, &shared, out Handle).Check();
        Descriptor = new((IntPtr)shared.handle, ownsHandle: true);
        (AllocationBytes, Adapter) = ((long)shared.bytes, *(Guid*)shared.adapter);
    }

    /// <summary>An opaque file descriptor. Call SetHandleAsInvalid on it once an import has taken it over.</summary>
    public SafeFileHandle Descriptor { get; }

    /// <summary>The size of the whole allocation, which is not a dedicated one.</summary>
    public long AllocationBytes { get; }

    /// <summary>The sixteen bytes of Vulkan's device UUID.</summary>
    public Guid Adapter { get; }

    /// <summary>Gives it up. A frame in it that is still lent keeps the memory.</summary>
    public void Dispose()
    {
        Descriptor.Dispose();
        Handle.Dispose();
    }
}
