using System.Runtime.InteropServices;

namespace Triangle;

/// <summary>A vertex buffer and two shaders, used through the method tables of Direct3D 11's COM objects.</summary>
internal sealed unsafe class SpinningTriangle : IDisposable
{
    private const string Hlsl = """
        struct corner { float4 position : SV_Position; float3 color : COLOR; };

        corner place(float2 position : POSITION, float3 color : COLOR)
        {
            corner placed;
            placed.position = float4(position, 0, 1);
            placed.color = color;
            return placed;
        }

        float4 shade(corner placed) : SV_Target { return float4(placed.color, 1); }
        """;

    // Places in the method tables, which follow the order of d3d11.h.
    private const int BlobPointer = 3, BlobSize = 4;
    private const int CreateBuffer = 3, CreateInputLayout = 11, CreateVertexShader = 12, CreatePixelShader = 15;
    private const int PSSetShader = 9, VSSetShader = 11, DrawVertices = 13, IASetInputLayout = 17, IASetVertexBuffers = 18,
        IASetPrimitiveTopology = 24, UpdateSubresource = 48;

    private const uint BindVertexBuffer = 1, TriangleList = 4, TwoFloats = 16, ThreeFloats = 6;

    private readonly nint vertices, layout, vertexShader, pixelShader;

    public SpinningTriangle(nint device)
    {
        byte[] place = Compile("place", "vs_4_0"), shade = Compile("shade", "ps_4_0");
        var buffer = new BufferDesc(3 * (uint)sizeof(Vertex), BindFlags: BindVertexBuffer);
        Check(((delegate* unmanaged<nint, BufferDesc*, void*, out nint, int>)Method(device, CreateBuffer))(
            device, &buffer, null, out vertices));
        vertexShader = CreateShader(device, CreateVertexShader, place);
        pixelShader = CreateShader(device, CreatePixelShader, shade);
        fixed (byte* code = place, position = "POSITION"u8, color = "COLOR"u8)
        {
            var elements = stackalloc InputElement[]
            {
                new((nint)position, 0, TwoFloats),
                new((nint)color, 0, ThreeFloats, Offset: 8),
            };
            Check(((delegate* unmanaged<nint, InputElement*, uint, byte*, nint, out nint, int>)Method(device, CreateInputLayout))(
                device, elements, 2, code, place.Length, out layout));
        }
    }

    /// <summary>The target and viewport are bound, and nothing needs restoring.</summary>
    public void Draw(nint context, TimeSpan time, Size size)
    {
        var corners = stackalloc Vertex[3];
        for (int i = 0; i < 3; i++)
        {
            var (x, y) = Math.SinCos(time.TotalSeconds + (i * Math.Tau / 3));
            (x, y) = (0.9 * x * size.Height / size.Width, 0.9 * y);
            corners[i] = new((float)x, (float)y, Red: i == 0 ? 1 : 0, Green: i == 1 ? 1 : 0, Blue: i == 2 ? 1 : 0);
        }
        ((delegate* unmanaged<nint, nint, uint, void*, Vertex*, uint, uint, void>)Method(context, UpdateSubresource))(
            context, vertices, 0, null, corners, 0, 0);

        nint buffer = vertices;
        uint stride = (uint)sizeof(Vertex), offset = 0;
        ((delegate* unmanaged<nint, nint, void>)Method(context, IASetInputLayout))(context, layout);
        ((delegate* unmanaged<nint, uint, uint, nint*, uint*, uint*, void>)Method(context, IASetVertexBuffers))(
            context, 0, 1, &buffer, &stride, &offset);
        ((delegate* unmanaged<nint, uint, void>)Method(context, IASetPrimitiveTopology))(context, TriangleList);
        ((delegate* unmanaged<nint, nint, void*, uint, void>)Method(context, VSSetShader))(context, vertexShader, null, 0);
        ((delegate* unmanaged<nint, nint, void*, uint, void>)Method(context, PSSetShader))(context, pixelShader, null, 0);
        ((delegate* unmanaged<nint, uint, uint, void>)Method(context, DrawVertices))(context, 3, 0);
    }

    public void Dispose()
    {
        foreach (nint made in new[] { vertices, layout, vertexShader, pixelShader })
            Marshal.Release(made);
    }

    private static void* Method(nint comObject, int place) => (*(void***)comObject)[place];

    private static void Check(int result) => Marshal.ThrowExceptionForHR(result);

    private static nint CreateShader(nint device, int method, byte[] compiled)
    {
        var create = (delegate* unmanaged<nint, byte*, nint, void*, nint*, int>)Method(device, method);
        nint shader;
        fixed (byte* code = compiled)
            Check(create(device, code, compiled.Length, null, &shader));
        return shader;
    }

    private static byte[] Compile(string entry, string profile)
    {
        Check(D3DCompile(Hlsl, Hlsl.Length, 0, 0, 0, entry, profile, 0, 0, out nint blob, 0));
        byte* code = ((delegate* unmanaged<nint, byte*>)Method(blob, BlobPointer))(blob);
        nint length = ((delegate* unmanaged<nint, nint>)Method(blob, BlobSize))(blob);
        byte[] copy = new Span<byte>(code, (int)length).ToArray();
        Marshal.Release(blob);
        return copy;
    }

    [DllImport("d3dcompiler_47", CharSet = CharSet.Ansi)]
    private static extern int D3DCompile(
        string source, nint length, nint name, nint defines, nint include, string entry, string profile, uint flags,
        uint effectFlags, out nint code, nint errors);

    private record struct Vertex(float X, float Y, float Red, float Green, float Blue);

    private record struct BufferDesc(
        uint Bytes, uint Usage = 0, uint BindFlags = 0, uint CpuAccess = 0, uint Misc = 0, uint Stride = 0);

    private record struct InputElement(
        nint Semantic, uint Index, uint Format, uint Slot = 0, uint Offset = 0, uint SlotClass = 0, uint StepRate = 0);
}
