#include "demo.h"

#include "demo_formats.h"
#include "demo_scene.h"

#include <SDL.h>
#include <stdlib.h>

#define FRAME_INTERVAL (VW_SECOND / 30)
/* Between the tiles, in fractions of a 16:9 wall. */
#define GAP_X (4.0F / 1280)
#define GAP_Y (4.0F / 720)

typedef struct billing {
    const scene *scene;
    vw_format format;
    int column, row, span; /* in a grid of three by three */
} billing;

static const billing programme[] = {
    {&ridge_scene, VW_FORMAT_NV12, 0, 0, 2},   {&road_scene, VW_FORMAT_YV12, 2, 0, 1},
    {&skyline_scene, VW_FORMAT_P010, 2, 1, 1}, {&radar_scene, VW_FORMAT_RGB24, 0, 2, 1},
    {&waves_scene, VW_FORMAT_RGB32, 1, 2, 1},  {&test_card_scene, VW_FORMAT_YUY2, 2, 2, 1}};

enum { SCENE_COUNT = COUNT_OF(programme) };

typedef struct performance {
    vw_stream *stream;
    pen backdrop;
    stage stage;
    vw_frame frame;
    vw_buffer *buffer;
} performance;

struct demo {
    performance scenes[SCENE_COUNT];
    SDL_Thread *thread;
    SDL_mutex *lock;
    SDL_cond *changed;
    vw_time time; /* the thread's own, once it runs */
    bool paused, ending;
};

static vw_area area_of(const billing *billed)
{
    float pitch_x = (1 + GAP_X) / 3;
    float pitch_y = (1 + GAP_Y) / 3;
    return (vw_area){(float)billed->column * pitch_x, (float)billed->row * pitch_y,
                     (float)billed->span * pitch_x - GAP_X, (float)billed->span * pitch_y - GAP_Y};
}

static bool set_up(performance *act, const billing *billed, vw_wall *wall, source *shown)
{
    /* 416x234 and twice that: even, and about the size of the tiles. */
    float scale = 1.3F * (float)billed->span;
    act->backdrop = pen_create(STAGE_WIDTH, STAGE_HEIGHT, scale);
    act->stage.pen = pen_create(STAGE_WIDTH, STAGE_HEIGHT, scale);
    if (!act->backdrop.canvas || !act->stage.pen.canvas ||
        vw_stream_create(wall, NULL, &shown->stream) != VW_OK)
        return false;
    act->stream = shown->stream;
    billed->scene->paint_backdrop(&act->backdrop);
    phrase format = phrase_of("%s", vw_format_name(billed->format));
    shown->name =
        text_copy(phrase_of("%s \u00B7 %s", billed->scene->name, SDL_strupr(format.text)).text);
    return true;
}

demo *demo_create(vw_wall *wall, source_list *sources, const picture_settings *picture,
                  bool in_grid)
{
    demo *created = allocate(1, sizeof *created);
    created->lock = SDL_CreateMutex();
    created->changed = SDL_CreateCond();
    for (int i = 0; i < SCENE_COUNT; i++) {
        source *shown = sources_add(sources, NULL);
        shown->picture = *picture;
        shown->picture.tile.unit = VW_UNIT_FRACTION;
        if (!in_grid)
            shown->picture.tile.area = area_of(&programme[i]);
        if (!set_up(&created->scenes[i], &programme[i], wall, shown)) {
            demo_destroy(created);
            return NULL;
        }
    }
    return created;
}

void demo_destroy(demo *ending)
{
    if (!ending)
        return;
    SDL_LockMutex(ending->lock);
    ending->ending = true;
    SDL_CondSignal(ending->changed);
    SDL_UnlockMutex(ending->lock);
    SDL_WaitThread(ending->thread, NULL);
    for (int i = 0; i < SCENE_COUNT; i++) {
        pen_destroy(&ending->scenes[i].backdrop);
        pen_destroy(&ending->scenes[i].stage.pen);
    }
    SDL_DestroyCond(ending->changed);
    SDL_DestroyMutex(ending->lock);
    free(ending);
}

static void paint_frame(performance *act, const billing *billed, vw_time time)
{
    stage *on = &act->stage;
    vw_image image;
    act->buffer = NULL;
    if (vw_canvas_get_image(act->backdrop.canvas, &image) != VW_OK)
        return;
    vw_canvas_draw_image(on->pen.canvas, &image, (vw_area){0});
    on->seconds = (double)time / VW_SECOND;
    on->mark_count = 0;
    billed->scene->paint(on);
    act->frame = (vw_frame){.format = billed->format,
                            .width = image.width,
                            .height = image.height,
                            .pts = VW_NO_TIME,
                            .matrix = VW_MATRIX_BT601,
                            .siting = VW_SITING_TOP_LEFT,
                            .marks = on->marks,
                            .mark_count = on->mark_count};
    if (vw_canvas_get_image(on->pen.canvas, &image) == VW_OK &&
        vw_stream_acquire(act->stream, &act->frame, &act->buffer) == VW_OK)
        demo_fill_frame(&act->frame, &image);
}

/* The frames are given together, so that one draw brings them all. */
static void perform(demo *painted, vw_time time, vw_time pts)
{
    for (int i = 0; i < SCENE_COUNT; i++)
        paint_frame(&painted->scenes[i], &programme[i], time);
    for (performance *act = painted->scenes; act < painted->scenes + SCENE_COUNT; act++) {
        act->frame.pts = pts;
        if (act->buffer)
            vw_stream_commit(act->stream, &act->frame, act->buffer);
        vw_buffer_release(act->buffer);
    }
}

void demo_paint(demo *painted, vw_time time)
{
    perform(painted, time, VW_NO_TIME);
}

/* Sleeps until the next frame is due, which it moves on by the length of any pause. */
static bool await_turn(demo *running, vw_time *due)
{
    SDL_LockMutex(running->lock);
    while (!running->ending && (running->paused || vw_now() < *due)) {
        if (running->paused) {
            SDL_CondWait(running->changed, running->lock);
            *due = vw_now();
        } else {
            vw_time left = *due - vw_now();
            SDL_CondWaitTimeout(running->changed, running->lock,
                                (Uint32)(SDL_max(left, 0) / VW_MILLISECOND + 1));
        }
    }
    bool go_on = !running->ending;
    SDL_UnlockMutex(running->lock);
    return go_on;
}

static int keep_painting(void *user)
{
    demo *running = user;
    vw_time due = vw_now();
    do {
        perform(running, running->time, due);
        /* A slow machine skips frames, and does not slow the scenes down. */
        vw_time step = ((vw_now() - due) / FRAME_INTERVAL + 1) * FRAME_INTERVAL;
        running->time += step;
        due += step;
    } while (await_turn(running, &due));
    return 0;
}

void demo_start(demo *started, vw_time time, bool paused)
{
    started->time = time;
    started->paused = paused;
    started->thread = SDL_CreateThread(keep_painting, "demo", started);
    if (!started->thread)
        demo_paint(started, time);
}

void demo_set_paused(demo *running, bool paused)
{
    SDL_LockMutex(running->lock);
    running->paused = paused;
    SDL_CondSignal(running->changed);
    SDL_UnlockMutex(running->lock);
}
