#include "values.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define MAX_RAW_RATE 1000

/* The take_ functions move past what they recognise. */

static bool take_any(const char **at, const char *characters)
{
    if (!**at || !strchr(characters, **at))
        return false;
    ++*at;
    return true;
}

static bool take_number(const char **at, double *number)
{
    char *end = NULL;
    *number = strtod(*at, &end);
    bool decimal = end > *at && (size_t)(end - *at) <= strspn(*at, DIGITS "+-.eE");
    *at = end;
    return decimal && isfinite(*number);
}

static bool is_within(const setting *which, double number)
{
    return number >= which->least && number <= which->most;
}

static bool take_integer(const setting *which, const char **at, int32_t *integer)
{
    size_t digits = strspn(*at, DIGITS);
    long long number = strtoll(*at, NULL, 10);
    *at += digits;
    *integer = (int32_t)number;
    return digits > 0 && is_within(which, (double)number);
}

static bool take_extent(const setting *which, const char **at, extent *size)
{
    return take_integer(which, at, &size->width) && take_any(at, "xX") &&
           take_integer(which, at, &size->height);
}

/* "1.5", "16:9" or "30000/1001". */
static bool take_ratio(const char **at, double *ratio)
{
    double divisor = 1;
    if (!take_number(at, ratio) || (take_any(at, ":/") && !take_number(at, &divisor)) ||
        divisor <= 0)
        return false;
    *ratio /= divisor;
    return true;
}

static const choice *find_choice(const choice *choices, const char *name)
{
    while (choices->name && SDL_strcasecmp(choices->name, name) != 0)
        choices++;
    return choices->name ? choices : NULL;
}

VALUE_READER(read_text)
{
    *expected = phrase_of("a %s", which->placeholder);
    /* An empty label or subtitle file skips an input. */
    if (!*text && which->scope != SCOPE_INPUT)
        return false;
    *(const char **)field = text;
    return true;
}

VALUE_READER(read_switch)
{
    static const choice plain[] = {{"on", true}, {"off", false}, {0}};
    const choice *chosen = find_choice(which->choices ? which->choices : plain, text);
    *expected = phrase_of("on or off");
    if (chosen)
        *(bool *)field = chosen->value;
    return chosen;
}

VALUE_READER(read_choice)
{
    const choice *chosen = find_choice(which->choices, text);
    *expected = phrase_of("one of %s", setting_values(which).text);
    if (chosen)
        memcpy(field, &chosen->value, sizeof chosen->value);
    return chosen;
}

VALUE_READER(read_integer)
{
    int32_t integer = 0;
    *expected = phrase_of("a whole number from %g to %g", which->least, which->most);
    if (!take_integer(which, &text, &integer) || *text)
        return false;
    *(int32_t *)field = integer;
    return true;
}

VALUE_READER(read_number)
{
    double number = 0;
    *expected = phrase_of("a number from %g to %g", which->least, which->most);
    if (!take_number(&text, &number) || *text || !is_within(which, number))
        return false;
    *(float *)field = (float)number;
    return true;
}

VALUE_READER(read_ratio)
{
    double ratio = 0;
    *expected = phrase_of("a ratio such as 16:9 or 1.85, from %g to %g", which->least, which->most);
    if (!take_ratio(&text, &ratio) || *text || !is_within(which, ratio))
        return false;
    *(float *)field = (float)ratio;
    return true;
}

VALUE_READER(read_time)
{
    *expected = phrase_of("a time such as 2.5 or 1:30, from %g seconds to ten years", which->least);
    double seconds = 0;
    int parts = 0;
    do {
        double part = 0;
        if (++parts > 3 || !take_number(&text, &part) || signbit(part))
            return false;
        seconds = seconds * 60 + part;
    } while (take_any(&text, ":"));
    if (*text || !is_within(which, seconds))
        return false;
    *(vw_time *)field = llround(seconds * VW_SECOND);
    return true;
}

VALUE_READER(read_extent)
{
    extent size = {0};
    *expected = phrase_of("%s, two whole numbers from %g to %g", which->placeholder, which->least,
                          which->most);
    if (!take_extent(which, &text, &size) || *text)
        return false;
    *(extent *)field = size;
    return true;
}

VALUE_READER(read_color)
{
    *expected = phrase_of("a colour as %s", which->placeholder);
    take_any(&text, "#");
    if (strlen(text) != 6 || strspn(text, DIGITS "abcdefABCDEF") != 6)
        return false;
    unsigned long rgb = strtoul(text, NULL, 16);
    *(vw_color *)field = (vw_color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return true;
}

static phrase list_formats(void)
{
    phrase list = phrase_of("%s", vw_format_name(VW_FORMAT_NONE + 1));
    for (int format = VW_FORMAT_NONE + 2; vw_format_name((vw_format)format); format++)
        list = phrase_of("%s, %s", list.text, vw_format_name((vw_format)format));
    return list;
}

VALUE_READER(read_raw)
{
    size_t name_length = strcspn(text, ":");
    raw_frames raw = {.format =
                          vw_format_from_name(phrase_of("%.*s", (int)name_length, text).text)};
    if (raw.format == VW_FORMAT_NONE) {
        *expected =
            phrase_of("%s with one of the formats %s", which->placeholder, list_formats().text);
        return false;
    }
    *expected = phrase_of("%s with sizes from %g to %g and a rate above 0 and up to %d",
                          which->placeholder, which->least, which->most, MAX_RAW_RATE);
    text += name_length;
    if (!take_any(&text, ":") || !take_extent(which, &text, &raw.size))
        return false;
    if (take_any(&text, "@") &&
        (!take_ratio(&text, &raw.rate) || raw.rate <= 0 || raw.rate > MAX_RAW_RATE))
        return false;
    if (*text)
        return false;
    *(raw_frames *)field = raw;
    return true;
}
