#include "usage.h"

#include "settings.h"

#include <string.h>

enum { OPTION_COLUMNS = 29 };

static void print_option(const setting *option)
{
    const char *letter = option == setting_named("output") ? "-o, "
                         : option == setting_named("help") ? "-h, "
                                                           : "";
    phrase form = phrase_of("%s--%s %s", letter, option->name, setting_values(option).text);
    if (strlen(form.text) > OPTION_COLUMNS) {
        print_line("  %s", form.text);
        form = phrase_of("%s", "");
    }
    print_line("  %-*s %s", OPTION_COLUMNS, form.text, option->help);
}

void usage_print(void)
{
    static const char *const introduction[] = {
        "Usage: vidwall [OPTIONS] [INPUT...]",
        "",
        "Plays files and cameras side by side on the GPU. An input is a file, a URL such",
        "as rtsp://camera/stream, or - for standard input. With none it shows a demo.",
        "In the window, ? lists the keys.",
    };
    for (int i = 0; i < COUNT_OF(introduction); i++)
        print_line("%s", introduction[i]);
    for (int i = 0; i < setting_count; i++) {
        if (all_settings[i].heading) {
            print_line("%s", "");
            print_line("%s:", all_settings[i].heading);
        }
        print_option(&all_settings[i]);
    }
    print_line("%s", "");
    print_line("Exit status: 0 done, 1 an input, an output or the GPU failed, 2 a mistake in the");
    print_line("options or the layout.");
}
