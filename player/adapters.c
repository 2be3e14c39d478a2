#include "adapters.h"

#include "text.h"

#include <SDL.h>
#include <string.h>

typedef struct adapter_list {
    vw_adapter items[32];
    int32_t count;
} adapter_list;

static bool list_adapters(vw_backend backend, adapter_list *list)
{
    if (vw_list_adapters(backend, list->items, COUNT_OF(list->items), &list->count) != VW_OK)
        return complain("%s", vw_last_error());
    list->count = SDL_min(list->count, COUNT_OF(list->items));
    return list->count > 0 || complain("there is no adapter; is a graphics driver installed?");
}

bool adapters_print(vw_backend backend)
{
    static const char *const kinds[] = {[VW_ADAPTER_DISCRETE] = "discrete",
                                        [VW_ADAPTER_INTEGRATED] = "integrated",
                                        [VW_ADAPTER_OTHER] = "other",
                                        [VW_ADAPTER_SOFTWARE] = "software"};
    adapter_list list;
    if (!list_adapters(backend, &list))
        return false;
    for (int i = 0; i < list.count; i++)
        print_line("%d: %s (%s, %llu MiB)", i, list.items[i].name, kinds[list.items[i].kind],
                   (unsigned long long)(list.items[i].memory_bytes >> 20));
    return true;
}

static bool contains(const char *name, const char *part)
{
    for (; *name; name++)
        if (SDL_strncasecmp(name, part, strlen(part)) == 0)
            return true;
    return false;
}

bool adapters_find(vw_backend backend, const char *wanted, uint64_t *id)
{
    adapter_list list;
    if (!list_adapters(backend, &list))
        return false;
    /* A longer number, such as 3060, is part of a name. */
    bool by_number = strlen(wanted) <= 2 && strspn(wanted, "0123456789") == strlen(wanted);
    for (int i = 0; i < list.count; i++) {
        if (by_number ? SDL_atoi(wanted) == i : contains(list.items[i].name, wanted)) {
            *id = list.items[i].id;
            return true;
        }
    }
    return complain("--adapter: there is no \"%s\"; see vidwall --list-adapters",
                    phrase_safe(wanted).text);
}
