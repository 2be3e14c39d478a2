/* What the parts of the benchmark share. Any failure ends the program with a message. */
#ifndef VIDWALL_BENCH_H
#define VIDWALL_BENCH_H

#include "os/log.h"
#include "os/memory.h"

#include <vidwall/vidwall.h>

typedef struct settings {
    vw_wall_desc wall;
    double seconds; /* that each figure is timed for */
    int shrink;     /* divides every width and height, for trying the benchmark out */
} settings;

extern settings bench;

typedef enum feed {
    FEED_COMMIT = 0, /* acquire and commit, or for the peer its own mapped buffers */
    FEED_PUSH,
    FEED_LEND,
    FEED_NONE /* the frames stay on the GPU, and are drawn again */
} feed;

enum { MAX_KINDS = 8 };

/* A grid of streams, and what happens in each round before it is drawn. */
typedef struct workload {
    int streams;
    vw_frame kinds[MAX_KINDS]; /* without memory; streams take those that are set in turn */
    int width, height;
    vw_quality quality;
    feed feed;
    int changing; /* streams that get a frame in a round. Default: all */
    int threads;  /* that give the frames. Default: the one that draws */
} workload;

/* workload.c */

int workload_kinds(const workload *work);
/* On average. */
double workload_frame_bytes(const workload *work);

/* 1080p I420 streams into 3840x2160. */
workload standard_workload(int streams);

/* A frame of this size, less the shrinking that was asked for. */
vw_frame frame_kind(vw_format format, int width, int height);

typedef struct figure {
    double rate;  /* frames a second; zero where it could not be measured */
    double cpu;   /* seconds a frame, over all threads */
    double error; /* of the worst pixel checked, in 255ths */
} figure;

/* measure.c */

typedef struct timed_work {
    void (*round)(void *user);
    void (*finish)(void *user); /* waits for all rounds so far; may be NULL */
    void *user;
    int frames; /* in a round */
} timed_work;

/* Warms up, then gives the median of three spells, each timed until its work is finished. */
figure measure(timed_work work);
double seconds_now(void);
double cpu_seconds(void);

/* report.c */

_Noreturn void die(const char *format, ...) OS_PRINTF(1);
void must(vw_result result);
void *must_alloc(size_t bytes);

/* `columns` are separated by tabs, as are the cells of a row. */
void print_table(const char *title, const char *columns);
void print_row(const char *format, ...) OS_PRINTF(1);

/* The texts last for a row. All but the first are "-" where a figure is missing. */
const char *text_whole(double value);
const char *text_rate(figure of);
const char *text_micros(double seconds);
const char *text_ratio(double above, double below);

/* content.c */

size_t frame_bytes(const vw_frame *frame);
/* A frame of that kind in new memory, showing the test picture. Free planes[0] with os_free(). */
vw_frame content_make(vw_frame kind);
/* Copies the picture unless `to` already starts as it does. */
void content_ensure(const vw_frame *to, const vw_frame *from);
/* Marks a corner, so that a frame can be told from the ones before it and beside it. */
void content_stamp(const vw_frame *frame, int number);
/* The worst difference from the oracle in a sample of the picture's pixels, the stamp's included.
 */
double content_error(const vw_image *image, const vw_frame *frame, vw_quality quality,
                     vw_rect picture);

/* rig.c: a workload on the benchmark's wall. */

typedef struct rig rig;

vw_wall *bench_wall(void);
void bench_wall_close(void);

rig *rig_open(const workload *work);
vw_stream *rig_stream(const rig *self, int index);
/* Gives the round's frames, and draws. */
void rig_round(void *self);
void rig_finish(void *self);
/* Returns once the next round is complete on a new device. */
void rig_lose_device(rig *self);
/* Ends the program if the wall does not show the last frames; else gives the worst error. */
double rig_check(const rig *self);
void rig_close(rig *self);

figure time_vidwall(const workload *work);

/* ceilings.c: the workload's bytes alone, copied to the GPU, and copied within memory. */

figure time_bus(const workload *work);
void bus_close(void);
figure time_memcpy(const workload *work);

/* peer_libplacebo.c or peer_none.c. For planar and semi-planar YUV. */

const char *peer_name(void);
figure time_peer(const workload *work);
void peer_close(void);

/* The scenarios. */

void run_walls(void);
void run_redraw(void);
void run_single(void);
void run_push(void);
void run_software(void);
void run_scaling(void);
void run_formats(void);
void run_sizes(void);
void run_picture(void);
void run_overlays(void);
void run_recovery(void);

#endif
