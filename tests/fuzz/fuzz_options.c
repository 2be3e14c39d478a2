/* A command line, with an argument on each line. */
#include "fuzz/command.h"

enum { MOST_ARGUMENTS = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t layout[] = "{\"tiles\": [{\"url\": \"a.mp4\"}]}";
    char *text = fuzz_text(data, size);
    char *arguments[MOST_ARGUMENTS + 1] = {"vidwall"};
    int count = 1;
    for (char *rest = text; rest && count < MOST_ARGUMENTS;)
        arguments[count++] = strsep(&rest, "\n");
    check_command(count, arguments, layout, sizeof layout - 1);
    free(text);
    return 0;
}
