#include "options.h"

#include "layout.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns this plus the setting's index. */
enum { FIRST_SETTING = 256 };

typedef struct given_option {
    const setting *setting;
    const char *text;
} given_option;

typedef struct command_line {
    given_option *options;
    int option_count;
    const char **inputs;
    int input_count;
} command_line;

static struct option *make_getopt_table(void)
{
    struct option *table = allocate((size_t)setting_count + 1, sizeof *table);
    for (int i = 0; i < setting_count; i++) {
        int value = setting_is_switch(&all_settings[i]) ? no_argument : required_argument;
        table[i] = (struct option){all_settings[i].name, value, NULL, FIRST_SETTING + i};
    }
    return table;
}

static const setting *setting_of_code(int code)
{
    if (code >= FIRST_SETTING)
        return &all_settings[code - FIRST_SETTING];
    return code == 'o' ? setting_named("output") : code == 'h' ? setting_named("help") : NULL;
}

static bool reject_option(const char *argument)
{
    const setting *meant = setting_of_code(optopt);
    if (meant && !setting_is_switch(meant))
        return complain("--%s needs a value: %s", meant->name, setting_values(meant).text);
    if (meant)
        return complain("--%s takes no value", meant->name);
    /* getopt_long leaves optopt at zero for a long option. */
    if (optopt != 0)
        return complain("unknown option -%c; see vidwall --help", optopt);
    phrase option = phrase_safe(argument);
    return complain("unknown option %.*s; see vidwall --help", (int)strcspn(option.text, "="),
                    option.text);
}

static bool split(int argc, char **argv, command_line *line)
{
    struct option *table = make_getopt_table();
    bool ok = true;
    opterr = 0;
    /* The leading dash has inputs returned in their place, as code 1. */
    for (int code; ok && (code = getopt_long(argc, argv, "-:o:h", table, NULL)) != -1;) {
        const setting *given = setting_of_code(code);
        if (code == 1)
            line->inputs[line->input_count++] = optarg;
        else if (given && line->option_count < argc)
            line->options[line->option_count++] =
                (given_option){given, setting_is_switch(given) ? "on" : optarg};
        else if (!given)
            ok = reject_option(argv[optind - 1]);
    }
    while (ok && optind < argc)
        line->inputs[line->input_count++] = argv[optind++];
    free(table);
    return ok;
}

static bool apply_scope(const command_line *line, setting_scope scope, void *target)
{
    for (int i = 0; i < line->option_count; i++) {
        const given_option *given = &line->options[i];
        phrase problem;
        if (given->setting->scope == scope &&
            !setting_apply(given->setting, given->text, target, &problem))
            return complain("--%s: %s", given->setting->name, problem.text);
    }
    return true;
}

/* The first use of such an option belongs to the first input, and so on. */
static bool deal_to_inputs(const command_line *line, source *inputs)
{
    for (int i = 0; i < line->option_count; i++) {
        const setting *dealt = line->options[i].setting;
        if (dealt->scope != SCOPE_INPUT)
            continue;
        int earlier = 0;
        for (int j = 0; j < i; j++)
            earlier += line->options[j].setting == dealt;
        if (earlier >= line->input_count)
            return complain("--%s is given more often than there are inputs (%d)", dealt->name,
                            line->input_count);
        *(char **)((char *)&inputs[earlier] + dealt->offset) = text_copy(line->options[i].text);
    }
    return true;
}

static bool add_inputs(const command_line *line, const picture_settings *picture,
                       source_list *sources)
{
    source *first = &sources->items[sources->count];
    for (int i = 0; i < line->input_count; i++) {
        if (!*line->inputs[i])
            return complain("the name of input %d is empty", i + 1);
        source *added = sources_add(sources, line->inputs[i]);
        if (!added)
            return complain("too many inputs: a wall has at most %d", VW_MAX_STREAMS);
        added->picture = *picture;
    }
    return deal_to_inputs(line, first);
}

static bool check_inputs(const picture_settings *picture, const source_list *sources)
{
    int readers = 0;
    EACH_SOURCE (each, sources)
        readers += strcmp(each->input, "-") == 0;
    if (readers > 1)
        return complain("standard input (\"-\") can be played only once");
    if (picture->raw.format != VW_FORMAT_NONE && sources->count == 0)
        return complain("--raw needs an input: a file, or \"-\" for standard input");
    return true;
}

static bool interpret(const command_line *line, options *chosen, picture_settings *picture,
                      source_list *sources)
{
    if (!apply_scope(line, SCOPE_COMMAND, chosen))
        return false;
    if (chosen->help || chosen->version || chosen->list_adapters)
        return true;
    if (chosen->layout && !layout_read(chosen->layout, chosen, picture, sources))
        return false;
    if (!apply_scope(line, SCOPE_WALL, chosen) || !apply_scope(line, SCOPE_PICTURE, picture))
        return false;
    EACH_SOURCE (each, sources)
        apply_scope(line, SCOPE_PICTURE, &each->picture);
    return add_inputs(line, picture, sources) && check_inputs(picture, sources);
}

bool options_read(int argc, char **argv, options *chosen, picture_settings *picture,
                  source_list *sources)
{
    command_line line = {.options = allocate((size_t)argc + 1, sizeof *line.options),
                         .inputs = allocate((size_t)argc + 1, sizeof *line.inputs)};
    bool ok = split(argc, argv, &line) && interpret(&line, chosen, picture, sources);
    free(line.options);
    free(line.inputs);
    return ok;
}
