#include "media/state.h"

#include "media/url.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void media_lock(vw_media *media)
{
    os_lock(&media->group->lock);
}

void media_unlock(vw_media *media)
{
    os_unlock(&media->group->lock);
}

void media_wake(vw_media *media)
{
    os_wake_all(&media->group->changed);
}

bool media_await(vw_media *media, vw_time deadline)
{
    return os_wait(&media->group->changed, &media->group->lock, deadline);
}

bool media_enter(vw_media *media)
{
    media_lock(media);
    const bool open = !media->closed;
    media->entered += open;
    media_unlock(media);
    return open;
}

void media_leave(vw_media *media)
{
    media_lock(media);
    if (--media->entered == 0 && media->closed)
        media_wake(media);
    media_unlock(media);
}

vw_result media_start_thread(vw_media *media, const char *name, void (*run)(void *), void *user)
{
    /* Never joined: a name look-up or a read from a pipe can outlast the patience of a close. */
    os_thread *thread = NULL;
    TRY(os_thread_start(name, run, user, &thread));
    os_thread_detach(thread);
    media->references++;
    return VW_OK;
}

void media_release(vw_media *media)
{
    media_announce(media); /* a stop, which leaves that to the threads that it ends */
    media_lock(media);
    const bool last = --media->references == 0;
    media_wake(media);
    media_unlock(media);
    if (!last)
        return;

    const vw_media_desc *desc = &media->desc;
    if (media->opened && desc->on_event)
        desc->on_event(desc->user, &(vw_media_event){VW_MEDIA_EVENT_CLOSED, VW_MEDIA_FAILED,
                                                     VW_ERROR_CLOSED, "", media});
    group_release(media->group);
    const char *texts[] = {desc->input,     desc->subtitle_file, desc->trusted_certificates,
                           desc->substream, media->shown_input,  media->subtitle_file};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        os_free((void *)texts[i]);
    os_free(media);
}

void media_set_state(vw_media *media, vw_media_state state, vw_result error, const char *message)
{
    vw_media_status *status = &media->status;
    char text[sizeof status->message];
    text_copy(text, sizeof text, message);
    if (status->state == VW_MEDIA_FAILED ||
        (status->state == state && strcmp(status->message, text) == 0))
        return;
    if (status->state != state)
        status->since = os_now();
    status->state = state;
    status->error = error;
    memcpy(status->message, text, sizeof text);
    media->state_is_news = true;
    media_wake(media);
}

void media_note_damage(vw_media *media, const char *format, ...)
{
    char cause[OS_MESSAGE_BYTES / 2];
    char message[OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    (void)snprintf(message, sizeof message, "%s: %s", media->shown_input, cause);

    media_lock(media);
    media->status.decode_errors++;
    if (media->desc.kind == VW_MEDIA_FILE && media->status.error == VW_OK)
        media_set_state(media, media->status.state, VW_ERROR_DATA, message);
    media_unlock(media);
}

void media_set_subtitle(vw_media *media, const char *text)
{
    media_lock(media);
    if (strcmp(media->subtitle, text) != 0) {
        text_copy(media->subtitle, sizeof media->subtitle, text);
        media->subtitle_is_news = true;
    }
    media_unlock(media);
}

/* Needs the lock, and lets go of it meanwhile. */
static void raise_event(vw_media *media)
{
    char text[SUBTITLE_BYTES];
    const bool of_state = media->state_is_news;
    *(of_state ? &media->state_is_news : &media->subtitle_is_news) = false;
    text_copy(text, sizeof text, of_state ? media->status.message : media->subtitle);
    const vw_media_event event = {of_state ? VW_MEDIA_EVENT_STATE : VW_MEDIA_EVENT_SUBTITLE,
                                  media->status.state, media->status.error, text, media};
    media_unlock(media);

    captions_update(media);
    if (of_state && text[0])
        media_log(media, event.result == VW_OK ? VW_LOG_INFO : VW_LOG_WARNING, "%s", text);
    if (media->desc.on_event)
        media->desc.on_event(media->desc.user, &event);
    media_lock(media);
}

void media_announce(vw_media *media)
{
    media_lock(media);
    if (!media->announcer) {
        media->announcer = os_thread_id();
        while (media->opened && !media->closed &&
               (media->state_is_news || (media->subtitle_is_news && !media->stopped)))
            raise_event(media);
        media->announcer = 0;
    }
    media_unlock(media);
    captions_follow_tile(media);
}

void media_log(vw_media *media, vw_log_level level, const char *format, ...)
{
    if (!media->desc.log || media->stopped)
        return;
    char text[OS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const os_logger logger = {media->desc.log, media->desc.user};
    if (strncmp(text, media->shown_input, strlen(media->shown_input)) == 0)
        os_log(&logger, level, "%s", text);
    else
        os_log(&logger, level, "%s: %s", media->shown_input, text);
}
