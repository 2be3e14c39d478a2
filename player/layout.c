#include "layout.h"

#include "system.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEWEST_VERSION = 1, MAX_BYTES = 1024 * 1024, FURTHEST_EDGE = 2 };

typedef struct reader {
    const char *path;
    int tile; /* the index of the one being read, or -1 */
} reader;

static bool reject(const reader *from, const char *key, const char *problem)
{
    phrase place = phrase_safe(key);
    if (from->tile >= 0)
        place = phrase_of("tiles[%d]%s%s", from->tile, *key ? "." : "", place.text);
    return complain("%s: %s: %s", phrase_safe(from->path).text, place.text, problem);
}

static void reject_syntax(const char *name, json_error_t *error)
{
    /* The parser quotes the text near the fault, which may be part of a password. */
    char *quotation = strstr(error->text, " near '");
    if (quotation)
        *quotation = '\0';
    const char *advice = "";
    if (json_error_code(error) == json_error_invalid_utf8)
        advice = "; save the file as UTF-8";
    else if (strstr(error->text, "escape"))
        advice = "; write a backslash as \\\\";
    complain("%s:%d:%d: %s%s", name, error->line, error->column, error->text, advice);
}

static json_t *parse(const char *name, const char *bytes, size_t length)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t mark = sizeof byte_order_mark - 1;
    size_t skipped = length >= mark && memcmp(bytes, byte_order_mark, mark) == 0 ? mark : 0;
    json_error_t error;
    json_t *root = json_loadb(bytes + skipped, length - skipped, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        reject_syntax(name, &error);
    return root;
}

static json_t *load(const char *path)
{
    phrase name = phrase_safe(path);
    FILE *file = system_open(path, "rb");
    if (!file) {
        complain("%s: %s", name.text, strerror(errno));
        return NULL;
    }
    char *bytes = allocate(MAX_BYTES + 1, 1);
    size_t length = fread(bytes, 1, MAX_BYTES + 1, file);
    json_t *root = NULL;
    if (ferror(file))
        complain("%s: %s", name.text, strerror(errno));
    else if (length > MAX_BYTES)
        complain("%s: a layout is at most %d bytes", name.text, MAX_BYTES);
    else
        root = parse(name.text, bytes, length);
    free(bytes);
    (void)fclose(file);
    return root;
}

/* A value is read as the text that the option of the same name would be given. */
static bool read_setting(const reader *from, const setting *which, const json_t *value,
                         void *target)
{
    phrase number = phrase_of("%.15g", json_number_value(value));
    const char *text = json_is_number(value)    ? number.text
                       : json_is_boolean(value) ? (json_is_true(value) ? "on" : "off")
                                                : json_string_value(value);
    phrase problem = phrase_of("must be a text, a number, true or false");
    return (text && setting_apply(which, text, target, &problem)) ||
           reject(from, which->name, problem.text);
}

static bool reject_key(const reader *from, const char *key)
{
    bool in_tile = from->tile >= 0;
    phrase known = phrase_of("%s", in_tile ? "url, name, rect, substream, subtitles, comment"
                                           : "version, tiles, comment");
    for (int i = 0; i < setting_count; i++)
        if (all_settings[i].scope == SCOPE_PICTURE ||
            (!in_tile && all_settings[i].scope == SCOPE_WALL))
            known = phrase_of("%s, %s", known.text, all_settings[i].name);
    return reject(from, key, phrase_of("unknown key; the keys here are %s", known.text).text);
}

static bool read_name(const reader *from, const json_t *value, char **name)
{
    *name = text_copy(json_string_value(value));
    return *name || reject(from, "name", "must be a text in quotes");
}

/* A relative path starts at the layout's folder. */
static bool read_location(const reader *from, const char *key, const json_t *value, char **location)
{
    const char *text = json_string_value(value);
    if (!text || !*text)
        return reject(from, key, "must be a path or a URL in quotes");
    bool complete = system_is_absolute(text) || strstr(text, "://") || strcmp(text, "-") == 0;
    size_t folder = complete ? 0 : system_folder_length(from->path);
    size_t size = folder + strlen(text) + 1;
    *location = allocate(size, 1);
    (void)snprintf(*location, size, "%.*s%s", (int)folder, from->path, text);
    return true;
}

static bool read_rectangle(const reader *from, json_t *value, vw_tile_desc *tile)
{
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    if (json_unpack(value, "[FFFF!]", &x, &y, &width, &height) != 0)
        return reject(from, "rect", "must be four numbers: [x, y, width, height]");
    if (fmax(fmax(fabs(x), fabs(y)), fmax(width, height)) > FURTHEST_EDGE)
        return reject(from, "rect", "must be in fractions of the wall, such as [0, 0, 0.5, 0.5]");
    if ((float)width <= 0 || (float)height <= 0)
        return reject(from, "rect", "the width and the height must be above 0");
    tile->area = (vw_area){(float)x, (float)y, (float)width, (float)height};
    tile->unit = VW_UNIT_FRACTION;
    return true;
}

static bool read_tile_key(const reader *from, const char *key, json_t *value, source *tile)
{
    if (strcmp(key, "url") == 0)
        return read_location(from, key, value, &tile->input);
    if (strcmp(key, "substream") == 0)
        return read_location(from, key, value, &tile->substream);
    if (strcmp(key, "subtitles") == 0)
        return read_location(from, key, value, &tile->subtitles);
    if (strcmp(key, "name") == 0)
        return read_name(from, value, &tile->name);
    if (strcmp(key, "rect") == 0)
        return read_rectangle(from, value, &tile->picture.tile);
    const setting *which = setting_named(key);
    if (which && which->scope == SCOPE_PICTURE)
        return read_setting(from, which, value, &tile->picture);
    return reject_key(from, key);
}

static bool is_ignored(const char *key, const json_t *value)
{
    return strcmp(key, "comment") == 0 || json_is_null(value);
}

static bool read_tile(const reader *from, json_t *object, source *tile)
{
    if (!json_is_object(object))
        return reject(from, "", "must be an object such as {\"url\": \"clip.mp4\"}");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value)
        if (!is_ignored(key, value) && !read_tile_key(from, key, value, tile))
            return false;
    if (!tile->input)
        return reject(from, "url", "is missing");
    if (tile->substream && source_is_file(tile))
        return reject(from, "substream", "only a camera has one, and \"url\" is a file");
    return true;
}

static bool read_tiles(reader from, json_t *tiles, const picture_settings *picture,
                       source_list *sources)
{
    if (json_array_size(tiles) == 0 || json_array_size(tiles) > VW_MAX_STREAMS)
        return reject(&from, "tiles",
                      phrase_of("must be a list of 1 to %d tiles", VW_MAX_STREAMS).text);
    for (from.tile = 0; from.tile < (int)json_array_size(tiles); from.tile++) {
        source *tile = sources_add(sources, NULL);
        tile->picture = *picture;
        if (!read_tile(&from, json_array_get(tiles, (size_t)from.tile), tile))
            return false;
    }
    return true;
}

static bool check_version(const reader *from, const json_t *value)
{
    double version = json_is_string(value) ? strtod(json_string_value(value), NULL)
                     : value               ? json_number_value(value)
                                           : 1;
    if (version > NEWEST_VERSION)
        return reject(from, "version",
                      phrase_of("%g needs a newer vidwall; this one reads version %d", version,
                                NEWEST_VERSION)
                          .text);
    return version >= 1 || reject(from, "version", "must be a number, from 1");
}

static bool read_wall(const reader *from, json_t *root, options *wall, picture_settings *picture)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (root, key, value) {
        if (is_ignored(key, value) || strcmp(key, "version") == 0 || strcmp(key, "tiles") == 0)
            continue;
        const setting *which = setting_named(key);
        if (!which || (which->scope != SCOPE_WALL && which->scope != SCOPE_PICTURE))
            return reject_key(from, key);
        if (!read_setting(from, which, value, which->scope == SCOPE_WALL ? (void *)wall : picture))
            return false;
    }
    return true;
}

bool layout_read(const char *path, options *wall, picture_settings *picture, source_list *sources)
{
    json_t *root = load(path);
    if (!root)
        return false;
    reader from = {path, -1};
    bool ok = (json_is_object(root) ||
               reject(&from, "the top level", "must be an object with a list of \"tiles\"")) &&
              check_version(&from, json_object_get(root, "version")) &&
              read_wall(&from, root, wall, picture) &&
              read_tiles(from, json_object_get(root, "tiles"), picture, sources);
    json_decref(root);
    return ok;
}
