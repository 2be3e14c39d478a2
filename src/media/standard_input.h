/* Standard input for FFmpeg. Unlike its "pipe:", this can seek in a redirected file. */
#ifndef VIDWALL_MEDIA_STANDARD_INPUT_H
#define VIDWALL_MEDIA_STANDARD_INPUT_H

#include <libavformat/avio.h>

/* `interrupt` must outlive the result. NULL without memory. */
AVIOContext *standard_input_open(AVIOInterruptCB *interrupt);
void standard_input_close(AVIOContext **bytes);

#endif
