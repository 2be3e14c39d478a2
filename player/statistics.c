#include "statistics.h"

#include "system.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

const char *statistics_state_name(vw_media_state state)
{
    static const char *const names[] = {[VW_MEDIA_OPENING] = "opening",
                                        [VW_MEDIA_PLAYING] = "playing",
                                        [VW_MEDIA_ENDED] = "ended",
                                        [VW_MEDIA_FROZEN] = "frozen",
                                        [VW_MEDIA_RECONNECTING] = "reconnecting",
                                        [VW_MEDIA_FAILED] = "failed"};
    return (int)state < COUNT_OF(names) ? names[state] : "unknown";
}

static void put_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void put_seconds(json_t *object, const char *key, vw_time time)
{
    json_object_set_new(object, key, json_real((double)time / VW_SECOND));
}

static void put_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_string(phrase_safe(text ? text : "").text));
}

static json_t *describe_source(const source *which)
{
    vw_stream_stats stats = source_stream_stats(which);
    vw_media_status status = source_status(which);
    json_t *object = json_object();
    put_text(object, "name", source_name(which).text);
    put_text(object, "input", which->input);
    put_text(object, "state", statistics_state_name(status.state));
    put_text(object, "message", status.message);
    put_text(object, "codec", status.codec);
    put_text(object, "decoder", status.hardware ? "hardware" : "software");
    put_text(object, "format", vw_format_name(stats.format));
    put_count(object, "width", (uint64_t)stats.width);
    put_count(object, "height", (uint64_t)stats.height);
    put_seconds(object, "position", status.position > 0 ? status.position : 0);
    put_count(object, "received", stats.received);
    put_count(object, "shown", stats.shown);
    put_count(object, "dropped", stats.dropped);
    put_count(object, "reconnects", status.reconnects);
    put_count(object, "decode_errors", status.decode_errors);
    json_object_set_new(object, "sound", json_boolean(status.sound && !status.muted));
    json_object_set_new(object, "substream", json_boolean(status.on_substream));
    return object;
}

static json_t *describe_show(const show *shown)
{
    vw_wall_stats stats = show_wall_stats(shown);
    json_t *object = json_object();
    put_text(object, "backend", vw_backend_name(stats.backend));
    put_text(object, "adapter", stats.adapter.name);
    put_count(object, "width", (uint64_t)stats.width);
    put_count(object, "height", (uint64_t)stats.height);
    put_seconds(object, "seconds", vw_now() - shown->started);
    put_count(object, "draws", stats.draws);
    put_count(object, "bytes_uploaded", stats.bytes_uploaded);
    put_count(object, "bytes_copied", stats.bytes_copied);
    put_count(object, "losses", stats.losses);
    put_count(object, "recoveries", stats.recoveries);
    put_seconds(object, "last_recovery_seconds", stats.recoveries ? stats.last_recovery : 0);
    json_t *streams = json_array();
    EACH_SOURCE (each, &shown->sources)
        json_array_append_new(streams, describe_source(each));
    json_object_set_new(object, "streams", streams);
    return object;
}

static bool fail(const char *path)
{
    return complain("cannot write %s: %s", phrase_safe(path).text, strerror(errno));
}

bool statistics_can_be_written(const char *path)
{
    /* Opening and closing a pipe would end it for its reader. */
    file_facts facts = system_examine(path);
    if (strcmp(path, "-") == 0 || (facts.exists && !facts.regular && !facts.folder))
        return true;
    FILE *file = system_open(path, "ab");
    if (!file || fclose(file) != 0)
        return fail(path);
    if (!facts.exists)
        system_remove(path);
    return true;
}

bool statistics_write(const show *shown, const char *path)
{
    bool to_stdout = strcmp(path, "-") == 0;
    FILE *file = to_stdout ? stdout : system_open(path, "wb");
    if (!file)
        return fail(path);
    json_t *root = describe_show(shown);
    /* A console's code page may not be UTF-8. */
    size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(10) | (to_stdout ? JSON_ENSURE_ASCII : 0);
    bool written = json_dumpf(root, file, flags) == 0 && fputc('\n', file) != EOF;
    json_decref(root);
    /* Whether stdout took it all is checked at exit. */
    return to_stdout || (fclose(file) == 0 && written) || fail(path);
}
