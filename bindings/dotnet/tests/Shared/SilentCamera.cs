using System.Net;
using System.Net.Sockets;

namespace Vidwall.Testing;

/// <summary>A server on the loopback that takes a connection, and then says nothing.</summary>
internal sealed class SilentCamera : IDisposable
{
    private readonly TcpListener listener = new(IPAddress.Loopback, 0);

    public SilentCamera() => listener.Start();

    public string Url => $"rtsp://{listener.LocalEndpoint}/main";

    public bool HasCaller => listener.Pending();

    public void Dispose() => listener.Stop();
}
