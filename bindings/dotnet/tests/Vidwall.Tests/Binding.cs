using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Vidwall.Interop;

namespace Vidwall.Tests;

/// <summary>What the binding declares, in C's terms.</summary>
internal static class Binding
{
    public const BindingFlags Everything =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private static readonly Dictionary<Type, string> PlainTypes = new()
    {
        [typeof(void)] = "void",
        [typeof(bool)] = "bool",
        [typeof(CBool)] = "bool",
        [typeof(byte)] = "uint8_t",
        [typeof(int)] = "int32_t",
        [typeof(uint)] = "uint32_t",
        [typeof(long)] = "int64_t",
        [typeof(ulong)] = "uint64_t",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(nuint)] = "size_t",
        [typeof(nint)] = "void*",
    };

    public static Type[] Types { get; } = typeof(Wall).Assembly.GetTypes();

    public static Dictionary<string, MethodInfo> Imports { get; } = Types.SelectMany(type => type.GetMethods(Everything))
        .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToDictionary(method => method.Name);

    public static Dictionary<string, MethodInfo> Callbacks { get; } =
        Named(type => type.IsSubclassOf(typeof(Delegate))).ToDictionary(pair => pair.Key, pair => pair.Value.GetMethod("Invoke")!);

    public static Dictionary<string, Type> Enums { get; } = Named(type => type.IsEnum);

    public static Dictionary<string, Type> Structs { get; } = Named(type => type.IsValueType && !type.IsEnum);

    public static FieldInfo[] FieldsOf(Type type) => [.. type.GetFields(Everything & ~BindingFlags.Static).OrderBy(field => field.MetadataToken)];

    public static string Spell(MethodInfo method) =>
        $"{Spell(method.ReturnParameter)}({string.Join(',', method.GetParameters().Select(Spell))})";

    public static string Spell(FieldInfo field) => field.GetCustomAttribute<FixedBufferAttribute>() is { } buffer
        ? $"{Spell(buffer.ElementType)}[{buffer.Length}]"
        : field.FieldType == typeof(bool) ? "a bool that is not blittable" : Spell(field.FieldType);

    /// <summary>
    /// The runtime's rule for sequential structs, which on Windows aligns eight-byte numbers to eight at either
    /// bitness. There is no 32-bit runtime here to ask.
    /// </summary>
    public static (int Size, int Alignment, int[] Offsets) LayOut(Type type, int pointerBytes)
    {
        type = type.IsEnum ? type.GetEnumUnderlyingType() : type;
        if (type.IsPointer || type == typeof(nint) || type == typeof(nuint))
            return (pointerBytes, pointerBytes, []);
        if (type.IsPrimitive)
            return (Marshal.SizeOf(type), Marshal.SizeOf(type), []);
        int end = 0, widest = 1;
        List<int> offsets = [];
        foreach (var field in FieldsOf(type))
        {
            var (size, alignment, _) = LayOut(field.FieldType, pointerBytes);
            offsets.Add(RoundUp(end, alignment));
            (end, widest) = (offsets[^1] + size, Math.Max(widest, alignment));
        }
        return (Math.Max(RoundUp(end, widest), type.StructLayoutAttribute!.Size), widest, [.. offsets]);
    }

    private static int RoundUp(int value, int step) => (value + step - 1) / step * step;

    private static string NameOf(Type type) => type.GetCustomAttribute<CNameAttribute>()?.Name ?? type.Name;

    private static Dictionary<string, Type> Named(Func<Type, bool> wanted) =>
        Types.Where(type => wanted(type) && NameOf(type).StartsWith("vw_", StringComparison.Ordinal)).ToDictionary(NameOf);

    private static string Spell(ParameterInfo parameter) =>
        parameter.ParameterType == typeof(bool) && parameter.GetCustomAttribute<MarshalAsAttribute>()?.Value != UnmanagedType.U1
            ? "a four-byte BOOL"
            : Spell(parameter.ParameterType);

    private static string Spell(Type type) =>
        type.HasElementType ? Spell(type.GetElementType()!) + "*"
        : type.IsSubclassOf(typeof(SafeHandle)) ? NameOf(type) + "*"
        : type.Name.StartsWith("Three", StringComparison.Ordinal) ? $"{Spell(FieldsOf(type)[0])}[{FieldsOf(type).Length}]"
        : PlainTypes.GetValueOrDefault(type, NameOf(type));
}
