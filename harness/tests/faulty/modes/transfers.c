/* Legal transfers that move the wrong bytes. */
#include "faulty.h"

#include <pthread.h>

static struct faulty_family self;

/* How many bytes at the end of a linear transfer lie past N MiB. */
static size_t bytes_past_offset(const struct faulty_place *place, size_t size)
{
    size_t end = place->origin[0] + size;
    size_t past = end > self.number * FAULTY_MIB ? end - self.number * FAULTY_MIB : 0;

    return past < size ? past : size;
}

static cl_int garble_past_offset(struct faulty_command *command)
{
    bool reads = command->type == CL_COMMAND_READ_BUFFER;
    bool writes = command->type == CL_COMMAND_WRITE_BUFFER;
    const struct faulty_place *place = reads ? &command->source : &command->target;
    size_t size = command->region[0];
    size_t bad = bytes_past_offset(place, size);

    if (!(reads || writes) || bad == 0 || !faulty_may_block())
        return self.submit(command);

    command->blocking = true;
    cl_int status = self.submit(command);
    if (status == CL_SUCCESS && reads)
        memset((uint8_t *)command->host + size - bad, FAULTY_GARBAGE, bad);
    if (status == CL_SUCCESS && writes)
        faulty_scribble(command->queue, place->buffer, place->origin[0] + size - bad, bad);
    return status;
}

static bool is_large_fill(const struct faulty_command *command)
{
    return command->type == CL_COMMAND_FILL_BUFFER && command->region[0] >= self.number * FAULTY_MIB &&
           command->region[0] <= faulty_size_of(command->target.buffer);
}

static cl_int hang_in_large_fill(struct faulty_command *command)
{
    if (is_large_fill(command))
        faulty_hang();
    return self.submit(command);
}

static cl_int shorten_large_fill(struct faulty_command *command)
{
    if (is_large_fill(command))
        command->region[0] = self.number * FAULTY_MIB - 4 * FAULTY_KIB;
    return self.submit(command);
}

static cl_int halve_pattern(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_FILL_BUFFER && command->pattern_size == self.number)
        command->pattern_size /= 2;
    return self.submit(command);
}

static void redirect_to_parent(struct faulty_place *place)
{
    const struct faulty_object *buffer = faulty_find(place->buffer);

    if (buffer && buffer->parent)
        place->buffer = buffer->parent->handle;
}

static cl_int ignore_sub_buffer_origin(struct faulty_command *command)
{
    redirect_to_parent(&command->source);
    redirect_to_parent(&command->target);
    return self.submit(command);
}

static cl_int take_zero_pitch_literally(struct faulty_command *command)
{
    if (!faulty_is_rect(command))
        return self.submit(command);
    if (command->region[1] > 1 && (!command->source.row_pitch || !command->target.row_pitch))
        command->region[1] = 1;
    if (command->region[2] > 1 && (!command->source.slice_pitch || !command->target.slice_pitch))
        command->region[2] = 1;
    return self.submit(command);
}

static cl_int pack_source_rows(struct faulty_command *command)
{
    if (faulty_is_rect(command) && command->source.row_pitch > command->region[0]) {
        command->source.row_pitch = 0;
        command->source.slice_pitch = 0;
    }
    return self.submit(command);
}

static cl_int round_write_up(struct faulty_command *command)
{
    size_t end = command->target.origin[0] + command->region[0];
    cl_int status = self.submit(command);

    if (status == CL_SUCCESS && command->type == CL_COMMAND_WRITE_BUFFER && end % 4 != 0 &&
        end < faulty_size_of(command->target.buffer))
        faulty_scribble(command->queue, command->target.buffer, end, 1);
    return status;
}

/* A staging copy, which the application writes to in place of the real mapping. */
struct staging {
    struct staging *next;
    void *mapping;
    _Alignas(max_align_t) uint8_t bytes[];
};

static pthread_mutex_t staging_lock = PTHREAD_MUTEX_INITIALIZER;
static struct staging *stagings;

static void *stage(void *mapping, size_t size)
{
    struct staging *staging = faulty_resize(NULL, sizeof *staging + size);

    staging->mapping = mapping;
    memcpy(staging->bytes, mapping, size);
    pthread_mutex_lock(&staging_lock);
    staging->next = stagings;
    stagings = staging;
    pthread_mutex_unlock(&staging_lock);
    return staging->bytes;
}

static void *discard_staging(void *host)
{
    pthread_mutex_lock(&staging_lock);
    for (struct staging **link = &stagings; *link; link = &(*link)->next) {
        struct staging *staging = *link;
        if (staging->bytes == host) {
            host = staging->mapping;
            *link = staging->next;
            free(staging);
            break;
        }
    }
    pthread_mutex_unlock(&staging_lock);
    return host;
}

static cl_int lose_mapped_writes(struct faulty_command *command)
{
    if (command->type == CL_COMMAND_UNMAP_MEM_OBJECT)
        command->host = discard_staging(command->host);
    if (command->type != CL_COMMAND_MAP_BUFFER || command->map_flags == CL_MAP_READ || !faulty_may_block())
        return self.submit(command);

    command->blocking = true;
    cl_int status = self.submit(command);
    if (status == CL_SUCCESS)
        command->host = stage(command->host, command->region[0]);
    return status;
}

static const struct faulty_mode modes[] = {
    {"garbage-past-offset", FAULTY_DEFECT, "Reads and writes carry garbage from N MiB into a buffer on.",
     .number = 128, .command = garble_past_offset},
    {"large-fill-hangs", FAULTY_DEFECT, "A fill of N MiB or more never returns.", .number = 128,
     .command = hang_in_large_fill},
    {"large-fill-stops-short", FAULTY_DEFECT, "A fill stops one page short of N MiB.", .number = 128,
     .command = shorten_large_fill},
    {"fill-pattern-wrong", FAULTY_DEFECT, "A fill with a pattern of N bytes repeats only its first half.",
     .number = 64, .command = halve_pattern},
    {"sub-buffer-origin-ignored", FAULTY_DEFECT,
     "Transfers take a sub-buffer to begin where its parent does.", .command = ignore_sub_buffer_origin},
    {"zero-pitch-not-defaulted", FAULTY_DEFECT, "With a pitch of 0, only one row or slice is moved.",
     .command = take_zero_pitch_literally},
    {"rect-pitch-wrong", FAULTY_DEFECT, "The rect calls take their source to have no gaps between rows.",
     .command = pack_source_rows},
    {"write-spills", FAULTY_DEFECT, "A write that ends inside a word spoils the next byte.",
     .command = round_write_up},
    {"unmap-loses-data", FAULTY_DEFECT, "What is written to a mapping never reaches the buffer.",
     .command = lose_mapped_writes},
};

FAULTY_FAMILY(self, modes)
