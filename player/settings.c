#include "settings.h"

#include "source.h"
#include "values.h"

#include <string.h>

static const choice fits[] = {
    {"contain", VW_FIT_CONTAIN}, {"cover", VW_FIT_COVER}, {"stretch", VW_FIT_STRETCH}, {0}};
static const choice qualities[] = {{"nearest", VW_QUALITY_NEAREST},
                                   {"fast", VW_QUALITY_FAST},
                                   {"balanced", VW_QUALITY_BALANCED},
                                   {"best", VW_QUALITY_BEST},
                                   {0}};
static const choice chromas[] = {
    {"auto", VW_CHROMA_AUTO}, {"linear", VW_CHROMA_LINEAR}, {"point", VW_CHROMA_POINT}, {0}};
static const choice rotations[] = {
    {"0", VW_ROTATE_0}, {"90", VW_ROTATE_90}, {"180", VW_ROTATE_180}, {"270", VW_ROTATE_270}, {0}};
static const choice flips[] = {
    {"none", FLIP_NONE}, {"x", FLIP_X}, {"y", FLIP_Y}, {"both", FLIP_BOTH}, {0}};
static const choice deinterlacers[] = {{"adaptive", VW_DEINTERLACE_ADAPTIVE},
                                       {"bob", VW_DEINTERLACE_BOB},
                                       {"off", VW_DEINTERLACE_OFF},
                                       {0}};
static const choice matrices[] = {{"auto", VW_MATRIX_AUTO},
                                  {"601", VW_MATRIX_BT601},
                                  {"709", VW_MATRIX_BT709},
                                  {"2020", VW_MATRIX_BT2020},
                                  {0}};
static const choice ranges[] = {
    {"auto", VW_RANGE_AUTO}, {"limited", VW_RANGE_LIMITED}, {"full", VW_RANGE_FULL}, {0}};
static const choice decoders[] = {{"auto", VW_HWDEC_AUTO}, {"off", VW_HWDEC_OFF}, {0}};
static const choice backends[] = {{"auto", VW_BACKEND_AUTO},
                                  {"vulkan", VW_BACKEND_VULKAN},
                                  {"d3d11", VW_BACKEND_D3D11},
                                  {"d3d12", VW_BACKEND_D3D12},
                                  {0}};
/* For fields that say what is turned off. */
static const choice on_unless_set[] = {{"on", false}, {"off", true}, {0}};

#define PICTURE(field) .scope = SCOPE_PICTURE, .offset = offsetof(picture_settings, field)
#define WALL(field) .scope = SCOPE_WALL, .offset = offsetof(options, field)
#define COMMAND(field) .scope = SCOPE_COMMAND, .offset = offsetof(options, field)
#define INPUT(field) .scope = SCOPE_INPUT, .offset = offsetof(source, field)
#define BETWEEN(low, high) .least = (low), .most = (high)
#define TEN_YEARS (10 * 366 * 24 * 3600.0)

const setting all_settings[] = {
    {"size", "WxH", "of the window or the picture written", read_extent, WALL(size),
     BETWEEN(1, VW_MAX_SIZE), .heading = "Wall"},
    {"grid", "CxR", "columns and rows; more inputs go on more pages", read_extent, WALL(grid),
     BETWEEN(1, 64)},
    {"gap", "PIXELS", "between the cells of the grid", read_integer, WALL(gap), BETWEEN(0, 256)},
    {"background", "#RRGGBB", "the colour behind the pictures", read_color, WALL(background)},
    {"layout", "FILE.json", "names, inputs, rectangles and settings of tiles", read_text,
     COMMAND(layout)},
    {"label", "TEXT", "one for each input, in order", read_text, INPUT(name)},
    {"labels", NULL, "off: no labels at all", read_switch, WALL(no_labels),
     .choices = on_unless_set},
    {"fullscreen", NULL, "start on the whole screen", read_switch, WALL(fullscreen)},

    {"fit", NULL, "of a picture in its tile (contain)", read_choice, PICTURE(tile.fit),
     .choices = fits, .heading = "Pictures"},
    {"quality", NULL, "of scaling (balanced)", read_choice, PICTURE(tile.quality),
     .choices = qualities},
    {"chroma", NULL, "how subsampled colour is enlarged", read_choice, PICTURE(tile.chroma),
     .choices = chromas},
    {"rotate", NULL, "clockwise, after the file's own rotation", read_choice,
     PICTURE(tile.rotation), .choices = rotations},
    {"flip", NULL, "mirror left to right (x) or top to bottom (y)", read_choice, PICTURE(flip),
     .choices = flips},
    {"aspect", "W:H", "override the shape of the picture, e.g. 16:9", read_ratio,
     PICTURE(tile.aspect), BETWEEN(0.01, 100)},
    {"deinterlace", NULL, "for frames flagged interlaced (adaptive)", read_choice,
     PICTURE(tile.deinterlace), .choices = deinterlacers},
    {"tone-mapping", NULL, "of HDR and wide gamut to the display (on)", read_switch,
     PICTURE(tile.no_tone_mapping), .choices = on_unless_set},
    {"brightness", "N", "from -1 to 1; 0 changes nothing", read_number, PICTURE(tile.brightness),
     BETWEEN(-1, 1)},
    {"contrast", "N", "from -1 to 1", read_number, PICTURE(tile.contrast), BETWEEN(-1, 1)},
    {"saturation", "N", "from -1 (grey) to 1", read_number, PICTURE(tile.saturation),
     BETWEEN(-1, 1)},
    {"hue", "N", "from -1 to 1, which is half a turn", read_number, PICTURE(tile.hue),
     BETWEEN(-1, 1)},
    {"gamma", "N", "from -1 to 1; more is lighter", read_number, PICTURE(tile.gamma),
     BETWEEN(-1, 1)},
    {"sharpen", "N", "from 0 to 1", read_number, PICTURE(tile.sharpen), BETWEEN(0, 1)},

    {"raw", "FORMAT:WxH[@FPS]", "headerless frames, e.g. yv12:1920x1080@25", read_raw, PICTURE(raw),
     BETWEEN(1, VW_MAX_SIZE), .heading = "Inputs"},
    {"matrix", NULL, "override the colour matrix", read_choice, PICTURE(matrix),
     .choices = matrices},
    {"range", NULL, "override the colour range", read_choice, PICTURE(range), .choices = ranges},
    {"subtitles", "FILE", "one for each input, in order", read_text, INPUT(subtitles)},
    {"no-subtitles", NULL, "start with subtitles hidden", read_switch, COMMAND(no_subtitles)},
    {"certificates", "FILE.pem", "trust these in place of the system's", read_text,
     COMMAND(certificates)},
    {"insecure", NULL, "accept any TLS certificate", read_switch, COMMAND(insecure)},

    {"duration", "SECONDS", "quit after this long at the latest", read_time, COMMAND(duration),
     BETWEEN(0.001, TEN_YEARS), .heading = "Playing"},
    {"at", "SECONDS", "where to start, or the picture for -o (0)", read_time, COMMAND(at),
     BETWEEN(0, TEN_YEARS)},
    {"loop", NULL, "play files again and again", read_switch, WALL(loop)},
    {"keep-open", NULL, "stay on the last picture when the files end", read_switch,
     COMMAND(keep_open)},
    {"pause", NULL, "start paused", read_switch, COMMAND(pause)},
    {"speed", "N", "of files (1)", read_number, COMMAND(speed),
     BETWEEN(VW_MEDIA_MIN_SPEED, VW_MEDIA_MAX_SPEED)},
    {"mute", NULL, "start without sound", read_switch, COMMAND(mute)},

    {"output", "FILE.png", "no window: write the picture that is due --at", read_text,
     COMMAND(output), .heading = "Output"},
    {"stats", "FILE.json", "write statistics at exit; - is stdout", read_text, COMMAND(statistics)},
    {"verbose", NULL, "log what the renderer and the decoders say", read_switch, COMMAND(verbose)},

    {"backend", NULL, "the graphics API", read_choice, COMMAND(backend), .choices = backends,
     .heading = "GPU"},
    {"hwdec", NULL, "decode on the GPU where it can", read_choice, COMMAND(hwdec),
     .choices = decoders},
    {"adapter", "NUMBER|NAME", "from --list-adapters (the best that works)", read_text,
     COMMAND(adapter)},
    {"list-adapters", NULL, "list the back end's GPUs, the best first", read_switch,
     COMMAND(list_adapters)},
    {"debug", NULL, "log the messages of the API's debug layer", read_switch, COMMAND(debug)},
    {"simulate-device-loss", "SECONDS", "lose the GPU at this interval, and recover", read_time,
     COMMAND(loss_interval), BETWEEN(0.001, TEN_YEARS)},

    {"help", NULL, "show this", read_switch, COMMAND(help), .heading = "About"},
    {"version", NULL, "show the version", read_switch, COMMAND(version)},
};

const int setting_count = COUNT_OF(all_settings);

const setting *setting_named(const char *name)
{
    for (int i = 0; i < setting_count; i++)
        if (strcmp(all_settings[i].name, name) == 0)
            return &all_settings[i];
    return NULL;
}

bool setting_is_switch(const setting *which)
{
    return !which->placeholder && !which->choices;
}

phrase setting_values(const setting *which)
{
    if (!which->choices)
        return phrase_of("%s", which->placeholder ? which->placeholder : "");
    phrase values = phrase_of("%s", which->choices->name);
    for (const choice *next = which->choices + 1; next->name; next++)
        values = phrase_of("%s|%s", values.text, next->name);
    return values;
}

bool setting_apply(const setting *which, const char *text, void *target, phrase *problem)
{
    phrase expected;
    if (which->read(which, text, (char *)target + which->offset, &expected))
        return true;
    *problem = phrase_of("\"%s\" is not %s", phrase_safe(text).text, expected.text);
    return false;
}
