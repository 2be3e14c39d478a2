using System.Runtime.InteropServices;

namespace Vidwall.WinForms.Tests;

// Wine has no shared textures, so the other side is the strict double of native/direct3d_peer.c.
internal static class SharingTests
{
    private const string Peer = "dotnet_direct3d_peer";

    public static void ASlowPeerAndADeadOneAreToldApart()
    {
        var options = new WallOptions { Backend = Backend.D3D11, Device = new() { Device = peer_begin() }, Width = 32, Height = 18 };
        List<string> seen = [];
        var time = TimeSpan.Zero;
        using (var reader = new Wall(options))
        using (var writer = new Wall(WithSharing(options)))
        using (VideoStream source = writer.CreateStream(), copy = reader.CreateStream())
        {
            writer.SharedPeer += (_, e) => seen.Add($"{e.Result}");
            writer.SharedReplaced += (_, e) => seen.Add($"{e.Kind}");
            void Play(int tenths)
            {
                for (int i = 0; i < tenths; i++)
                {
                    source.Push(Color.Lime);
                    That(writer.Draw(time += TimeSpan.FromSeconds(0.1)) && reader.Draw(time));
                }
            }

            using (var shared = writer.Export())
                peer_open((nint)shared.Texture.Handle);
            Play(1);
            Equal(peer_acquire(), 0);
            Play(15);
            Equal(peer_release(), 0);
            Play(1);
            Equal(peer_acquire(), 0);
            peer_die();
            Play(2);
            Equal(string.Join(' ', seen.Take(4)), "Timeout Ok PeerGone SharedReplaced");

            using (var shared = writer.Export())
                reader.Import(copy, shared.Texture);
            Play(4);
            reader.Snapshot().Has(16, 9, Color.Lime);
        }
        peer_end();
    }

    private static WallOptions WithSharing(WallOptions options)
    {
        options = options.Clone();
        options.Sharing = Sharing.LegacyHandle;
        return options;
    }

    [DllImport(Peer)]
    private static extern nint peer_begin();

    [DllImport(Peer)]
    private static extern void peer_open(nint legacyHandle);

    [DllImport(Peer)]
    private static extern int peer_acquire();

    [DllImport(Peer)]
    private static extern int peer_release();

    [DllImport(Peer)]
    private static extern void peer_die();

    [DllImport(Peer)]
    private static extern void peer_end();
}
