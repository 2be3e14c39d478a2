#include "command.h"

#include "adapters.h"
#include "events.h"
#include "options.h"
#include "outputs.h"
#include "play.h"
#include "statistics.h"
#include "still.h"
#include "system.h"
#include "usage.h"
#include "window.h"

#include <errno.h>
#include <string.h>

enum { STATUS_DONE = 0, STATUS_FAILED = 1, STATUS_MISUSED = 2 };

#define DEMO_PICTURE "vidwall-demo.png"

static bool leave_demo_picture(const show *shown)
{
    if (!still_save(shown->wall, DEMO_PICTURE))
        return false;
    phrase line = phrase_of("There is no display, so the demo wall is in %s",
                            system_full_path(DEMO_PICTURE).text);
    const char *statistics = shown->options->statistics;
    if (statistics && strcmp(statistics, "-") == 0)
        complain("%s", line.text);
    else
        print_line("%s", line.text);
    return true;
}

/* Without a display, playing is of use only for a set time or for its statistics. */
static bool run_without_display(show *shown)
{
    const options *chosen = shown->options;
    if (shown->sources.count == 0)
        return (chosen->duration ? play(shown, false) : still_draw(shown)) &&
               leave_demo_picture(shown);
    if (!chosen->duration && !chosen->statistics)
        return complain("there is no display to play on; -o FILE.png writes a picture");
    complain("there is no display, so this plays unseen");
    return play(shown, false);
}

static bool run_show(show *shown)
{
    const options *chosen = shown->options;
    if (chosen->statistics && !statistics_can_be_written(chosen->statistics))
        return false;
    events_start();
    bool has_display = !chosen->output && window_connect();
    bool ok = chosen->output ? still_draw(shown) && still_save(shown->wall, chosen->output)
              : has_display  ? play(shown, true)
                             : run_without_display(shown);
    if (chosen->statistics && shown->opened && !statistics_write(shown, chosen->statistics))
        ok = false;
    show_close(shown);
    return ok;
}

static int carry_out(show *shown)
{
    const options *chosen = shown->options;
    bool ok = true;
    if (chosen->help)
        usage_print();
    else if (chosen->version)
        print_line("vidwall %s", vw_version());
    else if (chosen->list_adapters)
        ok = adapters_print(chosen->backend);
    else if (!outputs_are_safe(chosen, &shown->sources))
        return STATUS_MISUSED;
    else
        ok = run_show(shown);
    if (fflush(stdout) != 0 || ferror(stdout))
        ok = complain("cannot write to standard output: %s", strerror(errno));
    return ok ? STATUS_DONE : STATUS_FAILED;
}

int command_run(int argc, char **argv)
{
    options chosen = {0};
    show shown = {.options = &chosen, .sources = sources_create()};
    int status = options_read(argc, argv, &chosen, &shown.picture, &shown.sources)
                     ? carry_out(&shown)
                     : STATUS_MISUSED;
    sources_destroy(&shown.sources);
    return status;
}
