#include "wall/waker.h"

void waker_wake(waker *target)
{
    if (atomic_exchange(&target->pending, true))
        return;
    os_lock(&target->lock);
    os_wake_all(&target->woken);
    os_unlock(&target->lock);
}

void waker_wait(waker *target, vw_time deadline)
{
    os_lock(&target->lock);
    while (!atomic_load(&target->pending) && os_wait(&target->woken, &target->lock, deadline)) {
    }
    os_unlock(&target->lock);
}

vw_result wakers_add(waker_list *list, waker *added)
{
    os_lock(&list->lock);
    bool known = false;
    ARRAY_EACH (entry, list->watchers) {
        entry->times += entry->waker == added;
        known |= entry->waker == added;
    }
    known = known || ARRAY_PUSH(list->watchers, (watcher){added, 1});
    os_unlock(&list->lock);
    return known ? VW_OK : VW_ERROR_MEMORY;
}

void wakers_remove(waker_list *list, const waker *removed)
{
    os_lock(&list->lock);
    ARRAY_FILTER(entry, list->watchers, entry->waker != removed || --entry->times > 0);
    os_unlock(&list->lock);
}

void wakers_wake(waker_list *list, bool stream_destroyed)
{
    os_lock(&list->lock);
    ARRAY_EACH (entry, list->watchers) {
        if (stream_destroyed)
            atomic_store(&entry->waker->stream_destroyed, true);
        waker_wake(entry->waker);
    }
    os_unlock(&list->lock);
}
