/* The command's reading of its options, on a system that has one file. */
#ifndef VIDWALL_TEST_FUZZ_COMMAND_H
#define VIDWALL_TEST_FUZZ_COMMAND_H

#include "fuzz/fuzz.h"

/* What is refused must be complained of, and what is taken must suit the library. */
void check_command(int argc, char **argv, const uint8_t *file, size_t file_bytes);

#endif
