#include "outputs.h"

#include "system.h"

#include <string.h>

static bool is_same_file(file_facts output, const char *path)
{
    static const char scheme[] = "file://";
    if (!path)
        return false;
    if (strncmp(path, scheme, strlen(scheme)) == 0)
        path += strlen(scheme);
    file_facts other = system_examine(path);
    /* Wine names no device for an inherited standard input. */
    bool same_device = output.device == other.device || other.device == 0;
    return output.regular && other.regular && same_device && output.number == other.number;
}

static bool is_read_by(file_facts output, const source *reader)
{
    return is_same_file(output, reader->input) || is_same_file(output, reader->subtitles) ||
           (reader->media && is_same_file(output, vw_media_subtitle_file(reader->media)));
}

static bool is_safe(const char *option, const char *path, const char *extension,
                    const options *chosen, const source_list *sources)
{
    if (!path || strcmp(path, "-") == 0)
        return true;
    file_facts output = system_examine(path);
    bool is_input =
        is_same_file(output, chosen->layout) || is_same_file(output, chosen->certificates);
    EACH_SOURCE (each, sources)
        is_input = is_input || is_read_by(output, each);
    if (is_input)
        return complain("%s %s would overwrite an input", option, phrase_safe(path).text);
    /* With the output's name forgotten, the first input stands in its place. */
    bool other_kind =
        strchr(path + system_folder_length(path), '.') && !has_extension(path, extension);
    if (output.regular && output.size > 0 && other_kind)
        return complain("%s %s would overwrite a file that is not a %s", option,
                        phrase_safe(path).text, extension);
    return true;
}

bool outputs_are_safe(const options *chosen, const source_list *sources)
{
    const char *picture = chosen->output;
    const char *statistics = chosen->statistics;
    if (picture && strcmp(picture, "-") == 0)
        return complain("-o needs the name of a file");
    if (picture && statistics &&
        (strcmp(picture, statistics) == 0 || is_same_file(system_examine(picture), statistics)))
        return complain("-o and --stats name the same file");
    return is_safe("-o", picture, ".png", chosen, sources) &&
           is_safe("--stats", statistics, ".json", chosen, sources);
}

phrase outputs_snapshot_name(void)
{
    for (int number = 1;; number++) {
        phrase name = phrase_of("vidwall-%04d.png", number);
        if (!system_examine(name.text).exists)
            return name;
    }
}
