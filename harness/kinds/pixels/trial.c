/* What a trial owns, and how it compares pixels. */
#include "kinds/pixels/trial.h"

#include "base/random.h"
#include "device/recorder.h"
#include "testlib/mismatch.h"

#include <string.h>

uint64_t trial_random(struct trial *trial)
{
    return random_at(trial->stream, trial->draws++);
}

void *trial_own(struct trial *trial, void *object)
{
    if (trial->object_count == MOST_OWNED)
        die("a trial has too many objects");
    return trial->objects[trial->object_count++] = object;
}

void *trial_memory(struct trial *trial, size_t size)
{
    if (trial->block_count == MOST_OWNED)
        die("a trial has too many blocks");
    return trial->blocks[trial->block_count++] =
               memset(test_host_memory(trial->test, size), POISON_BYTE, size);
}

void trial_end(struct trial *trial)
{
    test_finish(trial->test);
    while (test_ok(trial->test) && trial->object_count)
        object_release(trial->test, trial->objects[--trial->object_count]);
    while (test_ok(trial->test) && trial->block_count)
        test_release_host_memory(trial->test, trial->blocks[--trial->block_count]);
    arena_release(&trial->arena);
}

const char *format_name(struct test *test, cl_image_format format)
{
    return arena_printf(test_arena(test), "%s %s",
                        constant_name(SET_CHANNEL_ORDER, format.image_channel_order),
                        constant_name(SET_CHANNEL_TYPE, format.image_channel_data_type));
}

void pixels_generate(struct trial *trial, enum values values, struct view view, const size_t region[3])
{
    for (size_t i = 0, place[3]; i < region_pixels(region); i++) {
        region_place(region, i, place);
        pixel_generate(trial->format, values, trial_random(trial), view_from(view, place).first);
    }
}

struct host_pixels host_pixels(struct trial *trial, const struct shape *shape, const size_t region[3],
                               uint32_t padding, size_t before)
{
    const size_t size = trial->format->size;
    const size_t row = (region[0] + (padding & PADDED_ROWS ? 3 : 0)) * size;
    const bool pads_slices = padding & PADDED_SLICES && (shape->is_array || shape->axes == 3);
    const size_t slice = row * ((shape->axes == 2 && pads_slices ? 1 : region[1]) + (pads_slices ? 2 : 0));
    struct host_pixels host = {.view.strides = {size, pads_slices && shape->axes == 2 ? slice : row, slice},
                               .row_pitch = padding & PADDED_ROWS ? row : 0,
                               .slice_pitch = pads_slices ? slice : 0};
    host.size = before + max_u64(host.view.strides[1] * region[1], slice * region[2]) + LARGEST_PIXEL;
    host.memory = trial_memory(trial, host.size);
    host.view.first = host.memory + before;
    return host;
}

static const char *show_codes(const struct trial *trial, const uint8_t *pixel)
{
    const char *text = "";
    for (size_t k = 0; k < trial->format->channel_count; k++)
        text = arena_printf(test_arena(trial->test), "%s%s0x%" PRIx32, text, k ? " " : "",
                            code_at(&trial->format->channels[k], pixel));
    return text;
}

static void check_pixel(struct trial *trial, const uint8_t *got, const uint8_t *model, const size_t place[3],
                        const char *when)
{
    const struct format *format = trial->format;
    uint8_t wanted[LARGEST_PIXEL];
    memcpy(wanted, got, format->size);
    for (size_t k = 0; k < format->channel_count; k++)
        code_store(&format->channels[k], wanted, code_at(&format->channels[k], model));
    if (memcmp(got, wanted, format->size) == 0)
        return;
    recorder_expect(trial->test, got, wanted, format->size, 1);
    test_observe(trial->test, SYMPTOM_WRONG_DATA, test_rule(trial->test),
                 "%s: pixel (%zu, %zu, %zu) %s is %s, expected %s", format_name(trial->test, format->cl),
                 place[0], place[1], place[2], when, show_codes(trial, got), show_codes(trial, wanted));
}

void check_pixels(struct trial *trial, struct view got, const struct model *model, const struct box *box,
                  const char *when)
{
    for (size_t i = 0, place[3]; i < region_pixels(box->region) && test_ok(trial->test); i++) {
        region_place(box->region, i, place);
        const uint8_t *pixel = view_from(got, place).first;
        for (size_t axis = 0; axis < 3; axis++)
            place[axis] += box->origin[axis];
        const uint8_t *wanted = view_from(model->pixels, place).first;
        if (memcmp(pixel, wanted, trial->format->size) != 0)
            check_pixel(trial, pixel, wanted, place, when);
    }
    test_checked_bytes(trial->test, region_pixels(box->region) * trial->format->size);
}

void check_gaps(struct trial *trial, const struct host_pixels *host, const size_t region[3], const char *when)
{
    uint8_t *wanted = memset(arena_alloc(&trial->arena, host->size, 1), POISON_BYTE, host->size);
    struct view view = host->view;
    view.first = wanted + (host->view.first - host->memory);
    view_copy(view, host->view, region);
    for (size_t i = 0; i < host->size && test_ok(trial->test); i++) {
        if (host->memory[i] == wanted[i])
            continue;
        recorder_expect(trial->test, &host->memory[i], &wanted[i], 1, 1);
        test_observe(trial->test, SYMPTOM_WRONG_DATA, test_rule(trial->test),
                     "%s: byte %zu %s was overwritten, and belongs to no pixel",
                     format_name(trial->test, trial->format->cl), i, when);
    }
}
