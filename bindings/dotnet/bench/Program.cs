// Times the same work from C# and from C, in short spells that take turns.
// Arguments: the seconds for each workload (3), and what to divide every size by (1).
using System.Diagnostics;
using Vidwall;
using Vidwall.Bench;

double seconds = args.Length > 0 ? double.Parse(args[0]) : 3;
int shrink = args.Length > 1 ? int.Parse(args[1]) : 1;

using var wall = new Wall(new() { Manual = true, Width = 3840 / shrink, Height = 2160 / shrink });
Console.WriteLine($"{wall.GetStats().Adapter}: I420 streams into {3840 / shrink}x{2160 / shrink}");
Console.WriteLine("| Streams | Way | C, frames/s | C#, frames/s | C# / C | Bytes allocated |");
foreach (var way in Enum.GetValues<Way>())
    Compare(16, new(1920 / shrink, 1080 / shrink), way);
// Here the calls count for most, and the pixels for least.
Compare(256, new(320 / shrink, 180 / shrink), Way.Commit);

void Compare(int streams, Size size, Way way)
{
    using var rig = new Rig(wall, streams, size, way);
    Action inC = rig.RunRoundInC, inCSharp = rig.RunRound;
    Time(inC, 0.1);
    Time(inCSharp, 0.5);
    List<(double C, double CSharp)> rates = new(1000);
    long allocated = GC.GetAllocatedBytesForCurrentThread();
    for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start).TotalSeconds < seconds;)
    {
        // C, C#, C#, C: a drift then favours neither.
        double first = Time(inC), managed = Time(inCSharp) + Time(inCSharp), last = Time(inC);
        rates.Add(((first + last) * streams / 2, managed * streams / 2));
    }
    allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
    rig.CheckPictures();
    Console.WriteLine(
        $"| {streams} of {size.Width}x{size.Height} | {way} | {Median(rate => rate.C):N0} | {Median(rate => rate.CSharp):N0} "
        + $"| {Median(rate => rate.CSharp / rate.C):F3} | {allocated} |");

    double Median(Func<(double C, double CSharp), double> figure) => rates.Select(figure).Order().ElementAt(rates.Count / 2);
}

// Rounds a second, until the target is complete.
double Time(Action round, double spell = 0.06)
{
    long start = Stopwatch.GetTimestamp();
    int rounds = 0;
    for (; Stopwatch.GetElapsedTime(start).TotalSeconds < spell; rounds++)
        round();
    wall.Finish();
    return rounds / Stopwatch.GetElapsedTime(start).TotalSeconds;
}
