/* Text with an outline. The system draws the letters, and the outline is their coverage grown
 * outwards. That is several times quicker than stroking glyph paths, and leaves nothing under the
 * letters to show through them. */
#ifndef VIDWALL_CANVAS_OUTLINE_H
#define VIDWALL_CANVAS_OUTLINE_H

#include <vidwall/canvas.h>

/* Takes what text_draw() takes. */
vw_result outline_draw_text(vw_canvas *canvas, const vw_text *text, vw_point top_left);

#endif
