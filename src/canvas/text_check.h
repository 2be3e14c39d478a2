/* The rules and defaults for a caller's vw_text. */
#ifndef VIDWALL_CANVAS_TEXT_CHECK_H
#define VIDWALL_CANVAS_TEXT_CHECK_H

#include <vidwall/canvas.h>

/* Letters as far off a canvas as their outline is wide must be drawn too, so that has a low limit.
 */
enum { TEXT_MAX_SIZE = 4096, TEXT_MAX_OUTLINE = 512, TEXT_MAX_FONT_BYTES = 255 };

size_t text_max_bytes(float size);

/* Loads no font. */
vw_result text_check(const vw_text *text);

/* `font` stays NULL for the system's own. `outline_width` is zero where there is no outline. */
vw_text text_with_defaults(const vw_text *text);

#endif
