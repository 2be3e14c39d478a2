using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Vidwall.Interop;

namespace Vidwall.Tests;

/// <summary>The binding against the headers. Each failure names what to add or mend.</summary>
internal static class AbiTests
{
    private static readonly (string Triple, int PointerBytes)[] Targets =
        [("x86_64-linux-gnu", 8), ("x86_64-w64-mingw32", 8), ("i686-w64-mingw32", 4)];

    public static void TheBindingMatchesTheHeaders() => None(Differences(new("include")));

    public static void ChangedHeadersAreNoticed()
    {
        (string From, string To, string Complaint)[] changes =
        [
            ("VW_API vw_time vw_now(void);", "VW_API vw_time vw_now(void); void vw_novel(void);", "vw_novel"),
            ("vw_clock *clock, double rate", "vw_clock *clock, float rate", "vw_clock_set_rate"),
            ("(*vw_release_fn)(void *user)", "(*vw_release_fn)(void *user, bool shown)", "vw_release_fn"),
            ("VW_FIT_STRETCH", "VW_FIT_STRETCH, VW_FIT_NOVEL", "VW_FIT_NOVEL"),
            ("VW_SOUND_OFF", "VW_SOUND_OFF = 7", "VW_SOUND_OFF"),
            ("bool hook_under;", "bool hook_under, in_the_padding;", "in_the_padding"),
            ("float sharpen;", "int32_t sharpen;", "sharpen"),
            ("VW_MAX_QUEUE 256", "VW_MAX_QUEUE 255", "VW_MAX_QUEUE"),
            ("uint64_t render_pass;", "uint64_t render_pass __attribute__((packed, aligned(sizeof(void *))));",
                "i686-w64-mingw32: vw_hook_info"),
        ];
        var copy = Directory.CreateDirectory(Scratch("include/vidwall"));
        foreach (var header in new DirectoryInfo("include/vidwall").GetFiles())
        {
            File.WriteAllText(
                Path.Combine(copy.FullName, header.Name),
                changes.Aggregate(File.ReadAllText(header.FullName), (text, change) => text.Replace(change.From, change.To)));
        }
        string found = string.Join('\n', Differences(new(Scratch("include"))));
        None(changes.Where(change => !found.Contains(change.Complaint)).Select(change => $"unnoticed: {change.To}"));
    }

    public static void TheLayoutRuleIsTheRuntimes()
    {
        foreach (var type in Binding.Structs.Values)
        {
            var (size, _, offsets) = Binding.LayOut(type, IntPtr.Size);
            Equal(size, Marshal.SizeOf(type), type.Name);
            That(offsets.SequenceEqual(Binding.FieldsOf(type).Select(field => (int)Marshal.OffsetOf(type, field.Name))), type.Name);
        }
    }

    public static void EveryFunctionIsExportedAndCdecl()
    {
        foreach (var import in Binding.Imports.Values)
        {
            Marshal.Prelink(import);
            Equal(import.GetCustomAttribute<DllImportAttribute>()!.CallingConvention, CallingConvention.Cdecl, import.Name);
        }
        foreach (var (name, invoke) in Binding.Callbacks)
        {
            var stated = invoke.DeclaringType!.GetCustomAttribute<UnmanagedFunctionPointerAttribute>();
            Equal(stated?.CallingConvention, CallingConvention.Cdecl, name);
        }
    }

    // Declaring one is not enough: some code must reach it.
    public static void EveryFunctionAndFieldIsUsed()
    {
        byte[] code = [.. Binding.Types
            .SelectMany(type => type.GetMembers(Binding.Everything).OfType<MethodBase>())
            .SelectMany(method => method.GetMethodBody()?.GetILAsByteArray() ?? [])];
        None(Binding.Imports.Values.Concat<MemberInfo>(Binding.Structs.Values.SelectMany(Binding.FieldsOf))
            .Where(member => !member.IsDefined(typeof(NotNeededAttribute)))
            .Where(member => code.AsSpan().IndexOf(BitConverter.GetBytes(member.MetadataToken)) < 0)
            .Select(member => $"nothing uses {member.DeclaringType!.Name}.{member.Name}"));
    }

    private static void None(IEnumerable<string> complaints) =>
        Equal(string.Concat(complaints.Select(line => $"\n  {line}")), "", "the list");

    private static List<string> Differences(Headers c)
    {
        var functions = Binding.Imports.Concat(Binding.Callbacks).ToDictionary(pair => pair.Key, pair => Binding.Spell(pair.Value));
        List<string> found = [.. Compare(c, c.Signatures, functions),
            .. Compare(
            c,
            c.Structs.SelectMany(type => type.Value.Select(field => KeyValuePair.Create($"{type.Key}.{field.Name}", field.Type)))
                .ToDictionary(),
            Binding.Structs.SelectMany(type => Binding.FieldsOf(type.Value)
                .Select(field => KeyValuePair.Create($"{type.Key}.{field.Name}", Binding.Spell(field)))).ToDictionary())];
        List<(string Claim, string Complaint)> constants = [.. Constants("limits", c.Limits, typeof(Limits))];
        foreach (string name in c.Enums.Keys.Union(Binding.Enums.Keys))
        {
            constants.AddRange(Constants(name, c.Enums.GetValueOrDefault(name, []), Binding.Enums.GetValueOrDefault(name)));
            constants.Add(($"sizeof({name}) == 4", $"{name} is no int"));
        }
        foreach (var (triple, pointerBytes) in Targets)
        {
            // The builtin lets a claim be about floating point.
            var assertions = constants.Concat(Layouts(pointerBytes))
                .Select(fact => $"_Static_assert(__builtin_constant_p(0) ? {fact.Claim} : 0, \"{triple}: {fact.Complaint}\");");
            string errors = c.Clang(string.Join('\n', assertions), "-fsyntax-only", $"--target={triple}").Errors;
            found.AddRange(errors.Split('\n').Where(line => line.Contains("error:"))
                .Select(line => Regex.Replace(line, "^[^\"]*\"|\"$", "")));
        }
        return found;
    }

    private static IEnumerable<string> Compare(Headers c, Dictionary<string, string> native, Dictionary<string, string> managed)
    {
        foreach (string name in native.Keys.Union(managed.Keys))
        {
            string inC = native.GetValueOrDefault(name, "missing"), inCSharp = managed.GetValueOrDefault(name, "missing");
            // A pointer to an opaque struct may be a handle or a bare pointer.
            string pattern = Regex.Replace(Regex.Escape(inC), @"vw_\w+", type =>
                c.Structs.ContainsKey(type.Value) || c.Enums.ContainsKey(type.Value) ? type.Value : $"({type.Value}|void)");
            if (!Regex.IsMatch(inCSharp, $"^{pattern}$"))
                yield return $"{name} is {inC} in C, and {inCSharp} in C#";
        }
    }

    // A C constant goes with the longest member that its name ends in: VW_ANCHOR_TOP_LEFT with TopLeft, not Left.
    private static IEnumerable<(string, string)> Constants(string group, string[] names, Type? type)
    {
        static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();
        var members = (type?.GetFields(Binding.Everything) ?? []).Where(field => field.IsLiteral)
            .OrderByDescending(field => field.Name.Length).ToList();
        foreach (string name in names)
        {
            var member = members.Find(field => Plain(name).EndsWith(Plain(field.Name), StringComparison.Ordinal));
            string? value = Convert.ToString(member?.GetRawConstantValue(), CultureInfo.InvariantCulture);
            yield return member is null ? ("0", $"{name} is missing in C#") : ($"{name} == {value}", $"{name} is {value} in C#");
            members.Remove(member!);
        }
        foreach (var extra in members.Where(field => !(field.Name == "None" && type!.IsDefined(typeof(FlagsAttribute)))))
            yield return ("0", $"{extra.Name} of {group} is missing in C");
    }

    private static IEnumerable<(string Claim, string Complaint)> Layouts(int pointerBytes)
    {
        foreach (var (name, type) in Binding.Structs)
        {
            var (size, _, offsets) = Binding.LayOut(type, pointerBytes);
            yield return ($"sizeof({name}) == {size}", $"{name} has {size} bytes in C#");
            foreach (var (field, offset) in Binding.FieldsOf(type).Zip(offsets))
                yield return ($"offsetof({name}, {field.Name}) == {offset}", $"{name}.{field.Name} is at {offset} in C#");
        }
    }
}
