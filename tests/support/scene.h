/* A real wall and the oracle's description of it, kept in step, so that one can judge the other.
 * Streams and tiles are named by their index. */
#ifndef VIDWALL_TEST_SCENE_H
#define VIDWALL_TEST_SCENE_H

#include "support/frames.h"
#include "support/image.h"
#include "support/wall.h"

enum { SCENE_STREAMS = 32 };

/* For test_watchdog(): a software driver takes seconds of a core to compile the larger shaders. */
enum { SLOW_COMPILER_SECONDS = 600 };

typedef struct test_scene {
    vw_wall *wall;
    oracle_wall model;
    vw_id tiles[ORACLE_MAX_TILES];
    vw_stream *streams[SCENE_STREAMS];
    test_frame *frames[SCENE_STREAMS]; /* the last given */
} test_scene;

test_scene *scene_create(vw_pixels pixels);
/* Its wall draws without shaders where it can. Skips the test on a real GPU. */
test_scene *scene_create_on_cpu(void);
void scene_destroy(test_scene *scene);

/* Removes every stream and tile, and resets the style: much quicker than making a new wall. */
void scene_restart(test_scene *scene, int width, int height);

/* Restarts with one stream, which takes over `frame`, in one tile. */
void scene_show(test_scene *scene, int width, int height, test_frame *frame, test_way way,
                vw_tile_desc desc);

void scene_resize(test_scene *scene, int width, int height);
void scene_set_style(test_scene *scene, vw_wall_style style);

/* Makes the stream, without a tile, on first use. */
vw_stream *scene_stream(test_scene *scene, int stream);
void scene_destroy_stream(test_scene *scene, int stream);

/* Takes over the caller's reference. NULL clears the picture. */
void scene_give(test_scene *scene, int stream, test_frame *frame, test_way way);

int scene_add_tile(test_scene *scene, vw_tile_desc desc);
void scene_set_tile(test_scene *scene, int tile, vw_tile_desc desc);
void scene_remove_tile(test_scene *scene, int tile);

/* Draws, and fails unless every placement is the oracle's, and every pixel within one code value.
 * The first gives the picture, to be freed with vw_image_free(). */
vw_image scene_checked_image(test_scene *scene);
void scene_check(test_scene *scene);

void assert_matches_oracle(const vw_image *image, const oracle_wall *model);

/* Random settings. Neither chooses what the oracle does not model. */
vw_tile_desc scene_random_look(vw_stream *stream);
vw_tile_desc scene_random_tile(test_scene *scene, int streams);
vw_wall_style scene_random_style(void);

/* Sets to `fast` the tiles that `balanced` would shrink in several passes, for which there is no
 * exact formula. */
void scene_avoid_extreme_shrinking(test_scene *scene);

#endif
