/* A tile shows a stream in a rectangle of a wall. Only its picture covers what lies below: the bars
 * beside it, and a tile whose stream has no picture, are see-through. */
#ifndef VIDWALL_TILE_H
#define VIDWALL_TILE_H

#include <vidwall/base.h>
#include <vidwall/frame.h>

VW_BEGIN_DECLARATIONS

typedef enum vw_fit {
    VW_FIT_CONTAIN = 0, /* the whole picture, with bars */
    VW_FIT_COVER,       /* the whole tile, cutting the picture */
    VW_FIT_STRETCH
} vw_fit;

typedef enum vw_quality {
    VW_QUALITY_BALANCED = 0, /* bilinear, widened when shrinking so that it does not alias */
    VW_QUALITY_NEAREST,
    VW_QUALITY_FAST, /* bilinear; on a software adapter balanced, which is quicker there */
    VW_QUALITY_BEST  /* sharp in both directions, with ringing held down */
} vw_quality;

/* How subsampled chroma is enlarged. */
typedef enum vw_chroma {
    VW_CHROMA_AUTO = 0, /* point for VW_QUALITY_NEAREST, else linear */
    VW_CHROMA_LINEAR,   /* interpolated between its true positions */
    VW_CHROMA_POINT     /* each sample colours the pixels that it covers */
} vw_chroma;

/* What is done to frames that are flagged interlaced. */
typedef enum vw_deinterlace {
    VW_DEINTERLACE_ADAPTIVE = 0, /* each field in turn; still areas keep both fields' detail */
    VW_DEINTERLACE_BOB,          /* each field in turn, on its own */
    VW_DEINTERLACE_OFF
} vw_deinterlace;

typedef struct vw_tile_desc {
    vw_stream *stream; /* may belong to another wall. NULL: an empty tile */
    /* On the wall; it may overlap others and the wall's edge. Edges round to whole pixels.
     * Default, and whenever width and height are both zero: the next cell of the grid */
    vw_area area;
    vw_unit unit;
    int32_t z;   /* higher is on top; among equals the newer tile is */
    bool hidden; /* costs nothing, and takes no cell */
    vw_fit fit;
    float aspect; /* the width over the height of the picture as shown. Default: the frame's */
    bool flip_x, flip_y;  /* after the frame's own flips and rotation */
    vw_rotation rotation; /* after these flips */
    float zoom;           /* times the fitted size, from 1 to 256. Default: 1 */
    /* The point at the tile's centre, from the picture's centre, in fractions of the picture as
     * shown. It stops where the picture's edge meets the tile's. */
    vw_point pan;
    vw_quality quality;
    vw_chroma chroma;
    vw_deinterlace deinterlace;
    bool no_tone_mapping; /* show PQ, HLG and wide-gamut code values as they are */
    /* From -1 to 1; zero changes nothing. */
    float brightness; /* added to luma */
    float contrast;   /* scales the picture by 1 + contrast, about black */
    float saturation; /* scales chroma by 1 + saturation */
    float hue;        /* turns chroma by up to half a turn */
    float gamma;      /* raises R, G and B to the power 4^-gamma, so that more is lighter */
    float sharpen;    /* from 0 to 1 */
} vw_tile_desc;

/* Fixed. In pixels of the wall; all zero where there is none. */
typedef struct vw_placement {
    vw_rect tile;
    vw_rect picture; /* all of it, with what zoom and cover put outside the tile */
} vw_placement;

/* Fixed. */
typedef struct vw_hit {
    vw_id tile;      /* 0 if the point is on no tile */
    bool on_picture; /* and not on a bar */
    vw_point source; /* in the frame's pixels, as for marks; set whenever the tile has a picture */
} vw_hit;

VW_API vw_result vw_tile_add_sized(vw_wall *wall, const vw_tile_desc *desc, size_t desc_size,
                                   vw_id *tile);
VW_API vw_result vw_tile_get_sized(vw_wall *wall, vw_id tile, vw_tile_desc *desc, size_t desc_size);
VW_API vw_result vw_tile_set_sized(vw_wall *wall, vw_id tile, const vw_tile_desc *desc,
                                   size_t desc_size);

/* The wall owns its tiles. All of these work on any thread, and give VW_ERROR_NOT_FOUND for a tile
 * that is gone. */

/* `tile` may be NULL. Errors: VW_ERROR_LIMIT. */
static inline vw_result vw_tile_add(vw_wall *wall, const vw_tile_desc *desc, vw_id *tile)
{
    return vw_tile_add_sized(wall, desc, sizeof *desc, tile);
}

static inline vw_result vw_tile_get(vw_wall *wall, vw_id tile, vw_tile_desc *desc)
{
    return vw_tile_get_sized(wall, tile, desc, sizeof *desc);
}

/* Replaces every setting, so start from vw_tile_get(). Errors: VW_ERROR_LIMIT. */
static inline vw_result vw_tile_set(vw_wall *wall, vw_id tile, const vw_tile_desc *desc)
{
    return vw_tile_set_sized(wall, tile, desc, sizeof *desc);
}

/* Removes its overlays too. */
VW_API vw_result vw_tile_remove(vw_wall *wall, vw_id tile);

/* Multiplies the zoom by `factor`, within its limits, keeping in place what is at `point` of the
 * wall. Errors: VW_ERROR_STATE while the tile shows no picture. */
VW_API vw_result vw_tile_zoom_at(vw_wall *wall, vw_id tile, vw_point point, float factor);

/* Drags the picture by `pixels` of the wall. Errors: VW_ERROR_STATE while it shows no picture. */
VW_API vw_result vw_tile_pan_by(vw_wall *wall, vw_id tile, vw_point pixels);

VW_API vw_result vw_tile_get_placement(vw_wall *wall, vw_id tile, vw_placement *placement);

/* Where a point of the frame is on the wall. Errors: VW_ERROR_STATE while it shows no picture. */
VW_API vw_result vw_tile_source_to_wall(vw_wall *wall, vw_id tile, vw_point source,
                                        vw_point *point);

/* Finds the top picture at `point` of the wall, or failing that the top tile. */
VW_API vw_result vw_wall_hit_test(vw_wall *wall, vw_point point, vw_hit *hit);

VW_END_DECLARATIONS

#endif
