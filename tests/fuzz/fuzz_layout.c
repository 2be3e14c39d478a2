/* A layout file. */
#include "fuzz/command.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_command(3, (char *[]){"vidwall", "--layout", "walls/a.json", NULL}, data, size);
    return 0;
}
