#include "canvas/text_check.h"

#include "os/log.h"

#include <string.h>

size_t text_max_bytes(float size)
{
    /* Pango counts the pixels of a line in 21 bits. */
    return size > 32 ? (size_t)(VW_MAX_TEXT_BYTES * 32 / size) : VW_MAX_TEXT_BYTES;
}

static vw_result check_strings(const vw_text *text)
{
    REQUIRE(text->text, "text is NULL");
    const size_t bytes = strnlen(text->text, VW_MAX_TEXT_BYTES + 1);
    if (bytes > VW_MAX_TEXT_BYTES)
        return os_fail(VW_ERROR_LIMIT, "text is longer than %d bytes", VW_MAX_TEXT_BYTES);
    if (bytes > text_max_bytes(text->size))
        return os_fail(VW_ERROR_LIMIT, "text has %zu bytes, but at a size of %g may have %zu",
                       bytes, text->size, text_max_bytes(text->size));
    if (text->font && strnlen(text->font, TEXT_MAX_FONT_BYTES + 1) > TEXT_MAX_FONT_BYTES)
        return os_fail(VW_ERROR_LIMIT, "font is longer than %d bytes", TEXT_MAX_FONT_BYTES);
    return VW_OK;
}

vw_result text_check(const vw_text *text)
{
    REQUIRE_POINTER(text);
    REQUIRE_RANGE("size", text->size, 0, TEXT_MAX_SIZE);
    REQUIRE_RANGE("outline_width", text->outline_width, 0, TEXT_MAX_OUTLINE);
    REQUIRE_RANGE("wrap_width", text->wrap_width, 0, 1e6);
    REQUIRE_RANGE("align", text->align, VW_ALIGN_LEFT, VW_ALIGN_RIGHT);
    return check_strings(text);
}

vw_text text_with_defaults(const vw_text *text)
{
    vw_text full = *text;
    if (full.font && !full.font[0])
        full.font = NULL;
    if (full.size == 0)
        full.size = 16;
    else if (full.size < 1)
        full.size = 1; /* FreeType refuses less */
    if (!(full.color.r | full.color.g | full.color.b | full.color.a))
        full.color = (vw_color){255, 255, 255, 255};
    if (!full.outline.a)
        full.outline_width = 0;
    else if (full.outline_width == 0)
        full.outline_width = full.size / 12;
    return full;
}
