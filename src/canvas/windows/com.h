/* What the files of this folder share: the system's factories, errors and wide strings. */
#ifndef VIDWALL_CANVAS_WINDOWS_COM_H
#define VIDWALL_CANVAS_WINDOWS_COM_H

#include "canvas/system.h"

#include <windows.h>

#include <d2d1.h>
#include <dwrite.h>
#include <wincodec.h>

/* Returns from the calling function if `call` fails. */
#define COM_TRY(call)                                                                              \
    do {                                                                                           \
        const HRESULT com_status = (call);                                                         \
        if (FAILED(com_status))                                                                    \
            return com_status;                                                                     \
    } while (0)

/* Each is made on first use and kept, so the caller releases neither. Neither needs COM to be
 * started. */
HRESULT com_get_directwrite(IDWriteFactory **factory);
HRESULT com_get_wic(IWICImagingFactory **factory);

/* Takes any interface, and ignores NULL. */
void com_release(void *object);

/* VW_OK, VW_ERROR_MEMORY, or else `failure` with the message "cannot DOING WHAT: cause". */
vw_result com_result(HRESULT status, vw_result failure, const char *doing, const char *what);

/* For os_free(); NULL when there is no memory. Invalid UTF-8 becomes replacement characters. */
wchar_t *com_widen(const char *text);

#endif
