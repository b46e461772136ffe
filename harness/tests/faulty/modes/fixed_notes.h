/* Pointers that a mode keeps about a handle, each under an index. Each including file has its own set. */
#ifndef FIXED_NOTES_H
#define FIXED_NOTES_H

#include "faulty.h"

#include <pthread.h>

struct note {
    const void *handle;
    size_t index;
    const void *value;
};

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static struct note *notes;
static size_t note_count;

/* The position of a note, or `note_count`. The caller holds the lock. */
static inline size_t note_position(const void *handle, size_t index)
{
    size_t at = 0;

    while (at < note_count && (notes[at].handle != handle || notes[at].index != index))
        at++;
    return at;
}

static inline const void *note_get(const void *handle, size_t index)
{
    pthread_mutex_lock(&notes_lock);
    size_t at = note_position(handle, index);
    const void *value = at < note_count ? notes[at].value : NULL;
    pthread_mutex_unlock(&notes_lock);
    return value;
}

static inline void note_set(const void *handle, size_t index, const void *value)
{
    pthread_mutex_lock(&notes_lock);
    size_t at = note_position(handle, index);
    if (at == note_count && value)
        notes = faulty_resize(notes, ++note_count * sizeof *notes);
    if (at < note_count)
        notes[at] = (struct note){handle, index, value};
    pthread_mutex_unlock(&notes_lock);
}

static inline void notes_forget(const void *handle)
{
    pthread_mutex_lock(&notes_lock);
    for (size_t at = note_count; at-- > 0;)
        if (notes[at].handle == handle)
            notes[at] = notes[--note_count];
    pthread_mutex_unlock(&notes_lock);
}

/* A mode's `watch`: the driver may give a released handle out again. */
static inline void notes_watch(struct faulty_object *object, bool created)
{
    if (!created)
        notes_forget(object->handle);
}

#endif
