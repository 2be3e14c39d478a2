using System.Diagnostics;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Vidwall.Tests;

/// <summary>A name and its C type, without qualifiers, spaces or the library's typedefs of plain types.</summary>
internal sealed record Declared(string Name, string Type);

/// <summary>What clang finds in the public headers.</summary>
internal sealed class Headers
{
    private readonly string folder;
    private readonly Dictionary<string, string> aliases = new() { ["char"] = "uint8_t", ["_Bool"] = "bool" };

    public Headers(string folder)
    {
        this.folder = folder;
        foreach (var node in Children(JsonNode.Parse(Clang("", "-fsyntax-only", "-Xclang", "-ast-dump=json").Output)!))
        {
            if ((string?)node["name"] is { } name && name.StartsWith("vw_", StringComparison.Ordinal))
                Add(name, node);
        }
        Limits = [.. Regex.Matches(Clang("", "-E", "-dM").Output, @"#define (VW_(MAX|MIN|MEDIA)_\w+) \S").Select(found => found.Groups[1].Value)];
    }

    /// <summary>Of exported functions and of callbacks, as "result(parameter,parameter)".</summary>
    public Dictionary<string, string> Signatures { get; } = [];

    public Dictionary<string, string[]> Enums { get; } = [];

    public Dictionary<string, Declared[]> Structs { get; } = [];

    public string[] Limits { get; }

    /// <summary>Compiles the source after all the headers.</summary>
    public (string Output, string Errors) Clang(string source, params string[] options)
    {
        var start = new ProcessStartInfo("clang", ["-xc", "-ffreestanding", "-ferror-limit=0", "-w", "-I", folder, .. options, "-"]);
        start.RedirectStandardInput = start.RedirectStandardOutput = start.RedirectStandardError = true;
        using var clang = Process.Start(start)!;
        var (output, errors) = (clang.StandardOutput.ReadToEndAsync(), clang.StandardError.ReadToEndAsync());
        foreach (string header in Directory.GetFiles(Path.Combine(folder, "vidwall")))
            clang.StandardInput.WriteLine($"#include <vidwall/{Path.GetFileName(header)}>");
        clang.StandardInput.Write(source);
        clang.StandardInput.Close();
        return (output.Result, errors.Result);
    }

    private static IEnumerable<JsonNode> Children(JsonNode node, string? kind = null) =>
        (node["inner"]?.AsArray() ?? []).OfType<JsonNode>().Where(child => kind is null || (string?)child["kind"] == kind);

    private void Add(string name, JsonNode node)
    {
        switch ((string?)node["kind"])
        {
            case "FunctionDecl" when (string?)node["storageClass"] != "static":
                Signatures[name] = TypeOf(node).Replace("(void)", "()");
                break;
            case "EnumDecl":
                Enums[name] = [.. Children(node, "EnumConstantDecl").Select(constant => (string)constant["name"]!)];
                break;
            case "RecordDecl" when node["completeDefinition"] != null:
                Structs[name] = [.. Children(node, "FieldDecl").Select(field => new Declared((string)field["name"]!, TypeOf(field)))];
                break;
            case "TypedefDecl" when TypeOf(node).Contains("(*)"):
                Signatures[name] = TypeOf(node).Replace("(*)", "");
                aliases[name] = "void*";
                break;
            case "TypedefDecl":
                aliases[name] = TypeOf(node);
                break;
        }
    }

    private string TypeOf(JsonNode node) =>
        Regex.Replace((string)node["type"]!["qualType"]!, @"\w+| ", word =>
            word.Value is " " or "const" or "struct" or "enum" ? "" : aliases.GetValueOrDefault(word.Value, word.Value));
}
