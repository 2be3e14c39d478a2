/* Overlays are text, panels and bitmaps over a tile or over the wall. For drawings that follow the
 * picture's zoom and rotation, see mark.h. */
#ifndef VIDWALL_OVERLAY_H
#define VIDWALL_OVERLAY_H

#include <vidwall/base.h>
#include <vidwall/image.h>
#include <vidwall/native.h>

VW_BEGIN_DECLARATIONS

/* The overlay's point of this name is put on its tile's, or its wall's. */
typedef enum vw_anchor {
    VW_ANCHOR_TOP_LEFT = 0,
    VW_ANCHOR_TOP,
    VW_ANCHOR_TOP_RIGHT,
    VW_ANCHOR_LEFT,
    VW_ANCHOR_CENTER,
    VW_ANCHOR_RIGHT,
    VW_ANCHOR_BOTTOM_LEFT,
    VW_ANCHOR_BOTTOM,
    VW_ANCHOR_BOTTOM_RIGHT
} vw_anchor;

/* Give one of `text`, `image` and `draw`; with none, the overlay is a panel of `box`. Lengths are
 * in pixels at 96 DPI, and grow with the wall's scale. */
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is for readers
typedef struct vw_overlay_desc {
    /* It is cut to this tile, hides with it, and goes under the pictures above it.
     * Default: the wall, over every tile */
    vw_id tile;
    vw_anchor anchor;
    /* x and y move it inwards from the anchor; from a centre, right and down. Width and height size
     * it, and default to the whole tile or wall. An image keeps its shape if one is given, and
     * shows pixel for pixel if neither is. Text takes the size it needs, and wraps at the width. */
    vw_area area;
    vw_unit unit;
    int32_t z; /* higher is on top; among equals the newer overlay is */
    bool hidden;
    float opacity; /* of all of it, up to 1. Default: 1 */

    const char *text; /* never read as markup; may have several lines */
    const char *font; /* a family. Default, and where it is missing: the system's sans serif */
    float size;       /* of the font. Default: 16 */
    bool bold;
    vw_color color;      /* of the text. Default: white */
    vw_color outline;    /* around the letters, or just inside a panel's edge. Default: none */
    float outline_width; /* up to 256. Default: for text a twelfth of its size, for a panel 1 */
    vw_color box;        /* behind the text, or filling the panel. Default: none */

    const vw_image *image; /* 8-bit, such as a canvas's; the pixels are copied */

    /* A native layer: called with VW_HOOK_LAYER at first, and again after vw_overlay_set(), a
     * change of its size or a lost device. A draw that began before the overlay was changed or
     * removed may still call it. */
    vw_hook_fn draw;
    void *user;
} vw_overlay_desc;

VW_API vw_result vw_overlay_add_sized(vw_wall *wall, const vw_overlay_desc *desc, size_t desc_size,
                                      vw_id *overlay);
VW_API vw_result vw_overlay_set_sized(vw_wall *wall, vw_id overlay, const vw_overlay_desc *desc,
                                      size_t desc_size);

/* The wall owns its overlays. All of these work on any thread, and give VW_ERROR_NOT_FOUND for an
 * overlay or tile that is gone. */

/* `overlay` may be NULL. Errors: VW_ERROR_LIMIT. */
static inline vw_result vw_overlay_add(vw_wall *wall, const vw_overlay_desc *desc, vw_id *overlay)
{
    return vw_overlay_add_sized(wall, desc, sizeof *desc, overlay);
}

/* Replaces every setting. Text that looks the same is not rasterised again.
 * Errors: VW_ERROR_LIMIT. */
static inline vw_result vw_overlay_set(vw_wall *wall, vw_id overlay, const vw_overlay_desc *desc)
{
    return vw_overlay_set_sized(wall, overlay, desc, sizeof *desc);
}

VW_API vw_result vw_overlay_remove(vw_wall *wall, vw_id overlay);

VW_END_DECLARATIONS

#endif
