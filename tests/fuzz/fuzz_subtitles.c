/* Subtitle events, one on each line after a byte for its start and one for its length. FFmpeg turns
 * every format into these, and passes them on unread where they are ASS already. */
#include "fuzz/fuzz.h"
#include "media/subtitles.h"

static void add_event(subtitles *track, const char *line)
{
    AVPacket *packet = av_packet_alloc();
    EXPECT(packet && av_new_packet(packet, (int)strlen(line + 2)) == 0);
    memcpy(packet->data, line + 2, (size_t)packet->size);
    packet->pts = (uint8_t)line[0];
    packet->duration = (uint8_t)line[1];
    subtitles_decode(track, NULL, packet);
    av_packet_free(&packet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const AVCodec *codec = avcodec_find_decoder(AV_CODEC_ID_ASS);
    subtitles track = {.decoder = avcodec_alloc_context3(codec)};
    EXPECT(track.decoder);
    track.decoder->sub_charenc_mode = FF_SUB_CHARENC_MODE_IGNORE;
    EXPECT(avcodec_open2(track.decoder, codec, NULL) == 0);
    char *text = fuzz_text(data, size);
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strlen(line) > 2)
            add_event(&track, line);
    }
    for (size_t i = 0; i < track.cues.count; i++) {
        const cue *line = &track.cues.items[i];
        char shown[SUBTITLE_BYTES];
        subtitles_at(&track, line->start, shown);
        EXPECT(*shown && (!i || line[-1].start <= line->start));
    }
    subtitles_close(&track);
    free(text);
    return 0;
}
