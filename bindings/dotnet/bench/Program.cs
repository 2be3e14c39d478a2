// Times the same work from C# and from C, in short spells that take turns.
// Arguments: the seconds for each workload (3), what to divide every size by (1), and "sweep" for every format and more sizes.
using System.Diagnostics;
using Vidwall;
using Vidwall.Bench;

double seconds = args.Length > 0 ? double.Parse(args[0]) : 3;
int shrink = args.Length > 1 ? int.Parse(args[1]) : 1;

using var wall = new Wall(new() { Manual = true, Width = 3840 / shrink, Height = 2160 / shrink });
Console.WriteLine($"{wall.GetStats().Adapter}: streams into {3840 / shrink}x{2160 / shrink}");
Console.WriteLine("| Streams | Way | C, frames/s | C#, frames/s | C# / C | Bytes allocated |");
foreach (var way in Enum.GetValues<Way>())
    Compare(16, Kind(1920, 1080), way);
// Here the calls count for most, and the pixels for least.
Compare(256, Kind(320, 180), Way.Commit);
if (args is [_, _, "sweep"])
{
    foreach (var format in Enum.GetValues<FrameFormat>().Except([FrameFormat.None, FrameFormat.I420]))
        Compare(16, Kind(1920, 1080, format), Way.Push);
    Compare(1, Kind(640, 360), Way.Push);
    Compare(64, Kind(640, 360), Way.Push);
    Compare(16, Kind(1919, 1079), Way.Push);
    Compare(16, Kind(1080, 1920) with { Rotation = Rotation.Rotate90 }, Way.Push);
    Compare(4, Kind(7680, 4320), Way.Push);
}

VideoFrame Kind(int width, int height, FrameFormat format = FrameFormat.I420) => new(format, width / shrink, height / shrink);

void Compare(int streams, VideoFrame kind, Way way)
{
    using var rig = new Rig(wall, streams, kind, way);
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
        $"| {streams} of {kind.Format} {kind.Width}x{kind.Height} | {way} | {Median(rate => rate.C):N0} | {Median(rate => rate.CSharp):N0} "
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
