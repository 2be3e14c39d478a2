/* vidwall-bench: the options, and the list of scenarios. */
#include "bench.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

settings bench = {.wall.manual = true, .seconds = 0.6, .shrink = 1};

static const struct scenario {
    const char *name, *summary;
    void (*run)(void);
} scenarios[] = {
    {"walls", "1 to 64 streams of new frames, beside the bus and libplacebo", run_walls},
    {"redraw", "frames that are already on the GPU", run_redraw},
    {"single", "one tile of 64, and one stream at 1:1", run_single},
    {"push", "from the caller's memory, on one thread and on several", run_push},
    {"software", "four streams into 1080p, for machines without a GPU", run_software},
    {"scaling", "16 to 640 streams", run_scaling},
    {"formats", "every pixel format", run_formats},
    {"sizes", "360p to 8K, odd sizes, enlarging, rotation and a mixed wall", run_sizes},
    {"picture", "the best quality, HDR and deinterlacing", run_picture},
    {"overlays", "names, clocks and moving boxes on 64 tiles", run_overlays},
    {"recovery", "from a lost device to the picture", run_recovery},
};

static _Noreturn void exit_with_usage(int status)
{
    FILE *out = status ? stderr : stdout;
    (void)fputs("usage: vidwall-bench [OPTIONS] [SCENARIO...]     no scenario: all of them\n"
                "  --backend vulkan|d3d11|d3d12\n"
                "  --seconds S     how long each figure is timed (default 0.6)\n"
                "  --shrink N      divides every width and height, for a quick trial\n"
                "  --restrict BITS the wall's vw_restriction bits\n",
                out);
    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        (void)fprintf(out, "  %-15s %s\n", scenarios[i].name, scenarios[i].summary);
    exit(status);
}

static double read_number(const char *option, double low, double high)
{
    char *end = NULL;
    const double value = strtod(optarg, &end);
    if (end == optarg || *end || !(value >= low && value <= high))
        die("%s takes a number from %g to %g, not '%s'", option, low, high, optarg);
    return value;
}

static vw_backend read_backend(void)
{
    for (vw_backend id = VW_BACKEND_AUTO; vw_backend_name(id); id++) {
        if (strcmp(optarg, vw_backend_name(id)) == 0)
            return id;
    }
    die("there is no back end named '%s'", optarg);
}

static void read_options(int argc, char **argv)
{
    static const struct option options[] = {
        {"backend", required_argument, NULL, 'b'}, {"seconds", required_argument, NULL, 's'},
        {"shrink", required_argument, NULL, 'k'},  {"restrict", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},          {0}};
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'b')
            bench.wall.backend = read_backend();
        else if (option == 's')
            bench.seconds = read_number("--seconds", 0, 3600);
        else if (option == 'k')
            bench.shrink = (int)read_number("--shrink", 1, 20);
        else if (option == 'r')
            bench.wall.restrictions = (uint32_t)read_number("--restrict", 0, 255);
        else
            exit_with_usage(option == 'h' ? 0 : 2);
    }
}

static const struct scenario *find_scenario(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        if (strcmp(name, scenarios[i].name) == 0)
            return &scenarios[i];
    }
    die("there is no scenario named '%s'; --help lists them", name);
}

int main(int argc, char **argv)
{
    read_options(argc, argv);
    for (int i = optind; i < argc; i++)
        find_scenario(argv[i]);

    vw_wall_stats stats;
    must(vw_wall_get_stats(bench_wall(), &stats));
    bench.wall.backend = stats.backend;
    bench.wall.adapter = stats.adapter.id;
    printf("vidwall %s with %s on %s; %s\n", vw_version(), vw_backend_name(stats.backend),
           stats.adapter.name, peer_name());
    if (bench.shrink > 1)
        printf("Every width and height is divided by %d.\n", bench.shrink);

    for (int i = optind; i < argc; i++)
        find_scenario(argv[i])->run();
    for (size_t i = 0; optind == argc && i < COUNT_OF(scenarios); i++)
        scenarios[i].run();
    peer_close();
    bus_close();
    bench_wall_close();
    return 0;
}
