/* Reads a file's packets, sorts them by track, and notices damage. Times are the file's own, in
 * nanoseconds; adding `shift` puts them on the group's timeline. */
#ifndef VIDWALL_MEDIA_DEMUX_H
#define VIDWALL_MEDIA_DEMUX_H

#include "media/input.h"
#include "media/subtitles.h"

typedef struct track {
    AVStream *stream; /* NULL if there is none */
    ARRAY(AVPacket *) packets;
    size_t bytes;
    vw_time next;   /* where the next packet should start, or VW_NO_TIME */
    vw_time offset; /* closes up the jumps so far */
} track;

typedef struct demux {
    vw_media *media;
    input source;
    track video;
    /* Its packets are on the timeline, and stay for a while after they are played, so that sound
     * can start again from the present without a seek. */
    track sound;
    size_t sound_played;
    const AVStream *text;
    subtitles subtitles;

    vw_time origin; /* the file's time at position zero */
    vw_time shift;
    vw_time reached;        /* by the packets read */
    int64_t last_video_end; /* in bytes */
    size_t raw_frame_bytes;
    bool ended;
    bool has_jumps;
    bool untimed;  /* it has no timestamps to speak of, so frames are counted */
    bool vigilant; /* errors are damage; until the first picture after a jump they are expected */
} demux;

/* Close it after a failure too. */
vw_result demux_open(demux *file, vw_media *media);
void demux_close(demux *file);

/* Both keep the packets of sound that are queued. */
vw_result demux_rewind(demux *file);
/* Goes to a key frame at or before `time`, as far as the format can tell. False if it cannot. */
bool demux_seek(demux *file, vw_time time);

/* Reads one packet, unless `time` has been reached, the file has ended or the queues are full. */
bool demux_read_towards(demux *file, vw_time time);

/* The caller frees it. NULL at the end, and while too much sound lies before the next. */
AVPacket *demux_take_video(demux *file);

/* Drops the sound that ends before this time on the timeline. */
void demux_forget_sound(demux *file, vw_time before);

void demux_set_origin(demux *file, vw_time origin);

/* Reports damage at that time of the file. `detail` may be NULL. */
void demux_note_damage(demux *file, vw_time time, const char *detail);

/* Reports a file that has ended at `time`, short of what its header promises. */
void demux_check_end(demux *file, vw_time time);

#endif
