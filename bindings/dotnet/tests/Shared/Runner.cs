using System.Collections.Concurrent;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Vidwall.Testing;

/// <summary>
/// Runs the public static methods of the classes named *Tests, each under a watchdog. tools/dotnet-test counts the lines.
/// </summary>
internal static class Runner
{
    private static readonly TimeSpan Patience = TimeSpan.FromMinutes(3);

    /// <summary>Exceptions that callbacks threw. Any that a test leaves here fail it.</summary>
    public static ConcurrentQueue<Exception> Strays { get; } = new();

    /// <summary>The argument, if any, is a regular expression that picks tests.</summary>
    public static void Run(string[] args)
    {
        Library.CallbackFailed += Strays.Enqueue;
        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => Regex.IsMatch(NameOf(test), args.FirstOrDefault() ?? ""));
        foreach (var test in tests)
            Run(test);
    }

    private static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

    private static void Run(MethodInfo test)
    {
        using var watchdog = new System.Threading.Timer(
            _ => Environment.FailFast($"{NameOf(test)} hung"), null, Patience, Timeout.InfiniteTimeSpan);
        try
        {
            test.CreateDelegate<Action>()();
            if (Strays.TryDequeue(out var stray))
                throw new InvalidOperationException("a callback threw", stray);
            Console.WriteLine($"ok {NameOf(test)}");
        }
        catch (SkipException skip)
        {
            Console.WriteLine($"skipped {NameOf(test)}: {skip.Message}");
        }
        catch (Exception failure)
        {
            Strays.Clear();
            Console.WriteLine($"FAILED {NameOf(test)}: {failure}");
        }
    }
}

internal sealed class SkipException(string why) : Exception(why);
