/* Text, shaped by DirectWrite. */
#include "canvas/windows/surface.h"
#include "os/memory.h"
#include "os/thread.h"

#include <math.h>
#include <string.h>

/* D2D1_DRAW_TEXT_OPTIONS_ENABLE_COLOR_FONT, which MinGW's header lacks. */
enum { COLOR_FONTS = 4 };

typedef struct shaped_text {
    uint64_t key;
    IDWriteTextLayout *layout;
    vw_area box; /* of the lines, within the layout */
} shaped_text;

/* Kept, so that measuring and then drawing shapes a text once. */
static shaped_text last;
static os_mutex last_lock;

static uint64_t key_of(const vw_text *text)
{
    const float style[] = {text->size, text->bold, text->wrap_width, (float)text->align};
    const uint64_t key = os_hash(os_hash(0, style, sizeof style), text->text, strlen(text->text));
    return text->font ? os_hash(key, text->font, strlen(text->font)) : key;
}

static const wchar_t *pick_family(IDWriteFontCollection *fonts, const wchar_t *wanted)
{
    const wchar_t *const choices[] = {wanted, L"Segoe UI"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        if (SUCCEEDED(IDWriteFontCollection_FindFamilyName(fonts, choices[i], &index, &exists)) &&
            exists)
            return choices[i];
    }
    return L"Tahoma"; /* the one that Wine brings along */
}

/* DirectWrite must be told the direction. Unicode takes it from the first letter that has one. */
static bool reads_right_to_left(const wchar_t *letters)
{
    for (; *letters; letters++) {
        WORD type = 0;
        GetStringTypeW(CT_CTYPE2, letters, 1, &type);
        if (!IS_SURROGATE_PAIR(letters[0], letters[1]) && !IS_LOW_SURROGATE(*letters) &&
            (type == C2_LEFTTORIGHT || type == C2_RIGHTTOLEFT))
            return type == C2_RIGHTTOLEFT;
    }
    return false;
}

static HRESULT arrange(IDWriteTextFormat *format, const vw_text *text, bool right_to_left)
{
    DWRITE_TEXT_ALIGNMENT alignment = DWRITE_TEXT_ALIGNMENT_CENTER;
    if (text->align != VW_ALIGN_CENTER)
        alignment = (text->align == VW_ALIGN_RIGHT) == right_to_left
                        ? DWRITE_TEXT_ALIGNMENT_LEADING
                        : DWRITE_TEXT_ALIGNMENT_TRAILING;
    COM_TRY(IDWriteTextFormat_SetTextAlignment(format, alignment));
    if (right_to_left)
        COM_TRY(
            IDWriteTextFormat_SetReadingDirection(format, DWRITE_READING_DIRECTION_RIGHT_TO_LEFT));
    return IDWriteTextFormat_SetWordWrapping(
        format, text->wrap_width > 0 ? DWRITE_WORD_WRAPPING_WRAP : DWRITE_WORD_WRAPPING_NO_WRAP);
}

static HRESULT make_layout(const vw_text *text, const wchar_t *letters, const wchar_t *family,
                           IDWriteTextLayout **layout)
{
    IDWriteFactory *factory = NULL;
    IDWriteFontCollection *fonts = NULL;
    COM_TRY(com_get_directwrite(&factory));
    COM_TRY(IDWriteFactory_GetSystemFontCollection(factory, &fonts, FALSE));
    /* The locale decides between the Chinese, Japanese and Korean forms of a character. */
    wchar_t locale[LOCALE_NAME_MAX_LENGTH] = L"";
    GetUserDefaultLocaleName(locale, COUNT_OF(locale));
    IDWriteTextFormat *format = NULL;
    HRESULT status = IDWriteFactory_CreateTextFormat(
        factory, pick_family(fonts, family), fonts,
        text->bold ? DWRITE_FONT_WEIGHT_BOLD : DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STYLE_NORMAL,
        DWRITE_FONT_STRETCH_NORMAL, text->size, locale, &format);
    if (SUCCEEDED(status))
        status = arrange(format, text, reads_right_to_left(letters));
    if (SUCCEEDED(status))
        status = IDWriteFactory_CreateTextLayout(factory, letters, (UINT32)wcslen(letters), format,
                                                 text->wrap_width, 0, layout);
    com_release(format);
    com_release(fonts);
    return status;
}

static HRESULT find_box(IDWriteTextLayout *layout, const vw_text *text, vw_area *box)
{
    DWRITE_TEXT_METRICS metrics;
    COM_TRY(IDWriteTextLayout_GetMetrics(layout, &metrics));
    const float width =
        text->wrap_width > 0 ? metrics.width : metrics.widthIncludingTrailingWhitespace;
    *box = (vw_area){metrics.left, metrics.top, ceilf(width), ceilf(metrics.height)};
    return S_OK;
}

/* Leaves the text in `last`. The caller holds its lock. */
static vw_result lay_out(const vw_text *text)
{
    shaped_text made = {.key = key_of(text)};
    if (last.layout && last.key == made.key)
        return VW_OK;
    wchar_t *letters = com_widen(text->text);
    wchar_t *family = com_widen(text->font ? text->font : "");
    HRESULT status =
        letters && family ? make_layout(text, letters, family, &made.layout) : E_OUTOFMEMORY;
    os_free(family);
    os_free(letters);
    if (SUCCEEDED(status))
        status = find_box(made.layout, text, &made.box);
    com_release(SUCCEEDED(status) ? last.layout : made.layout);
    if (SUCCEEDED(status))
        last = made;
    return com_result(status, VW_ERROR_UNSUPPORTED, "shape", "text with DirectWrite");
}

vw_result text_measure(const vw_text *text, vw_point *size)
{
    os_lock(&last_lock);
    const vw_result result = lay_out(text);
    if (result == VW_OK)
        *size = (vw_point){last.box.width, last.box.height};
    os_unlock(&last_lock);
    return result;
}

vw_result text_draw(vw_canvas *canvas, const vw_text *text, vw_point top_left)
{
    os_lock(&last_lock);
    vw_result result = lay_out(text);
    if (result == VW_OK) {
        const D2D1_POINT_2F origin = {top_left.x - last.box.x, top_left.y - last.box.y};
        ID2D1RenderTarget *target = surface_begin(canvas);
        ID2D1RenderTarget_DrawTextLayout(target, origin, last.layout,
                                         surface_brush(canvas, text->color),
                                         (D2D1_DRAW_TEXT_OPTIONS)COLOR_FONTS);
        result = surface_end(S_OK);
    }
    os_unlock(&last_lock);
    return result;
}
