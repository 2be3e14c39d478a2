using System.Text;

namespace Vidwall.Interop;

/// <summary>Unmanaged memory for the strings and arrays of one call. It makes no garbage.</summary>
internal sealed unsafe class Scratch : IDisposable
{
    private const int HeaderBytes = 16;

    [ThreadStatic]
    private static Scratch? spare;

    // Each block starts with the address of the one before.
    private nint* newest;

    public static Scratch Rent()
    {
        var scratch = spare ?? new Scratch();
        spare = null;
        return scratch;
    }

    public T* Allocate<T>(int count) where T : unmanaged
    {
        if (count == 0)
            return null;
        var block = (nint*)Marshal.AllocHGlobal(checked(HeaderBytes + (count * sizeof(T))));
        *block = (nint)newest;
        newest = block;
        return (T*)((byte*)block + HeaderBytes);
    }

    public byte* Text(string? text)
    {
        if (text is null)
            return null;
        if (text.Contains('\0'))
            throw new ArgumentException("Text cannot hold a NUL character: the library would take it for the end.");
        int length = Encoding.UTF8.GetByteCount(text);
        byte* bytes = Allocate<byte>(length + 1);
        fixed (char* characters = text)
            bytes[Encoding.UTF8.GetBytes(characters, text.Length, bytes, length)] = 0;
        return bytes;
    }

    public void Dispose()
    {
        while (newest != null)
        {
            nint* block = newest;
            newest = (nint*)*block;
            Marshal.FreeHGlobal((nint)block);
        }
        spare = this;
    }
}

internal static unsafe class Utf8
{
    public static string Read(byte* text)
    {
        int length = 0;
        while (text[length] != 0)
            length++;
        return Encoding.UTF8.GetString(text, length);
    }

    public static string? ReadOptional(byte* text) => text == null ? null : Read(text);
}
