#include "kinds/image/pixels.h"

#include "base/embedded.h"
#include "device/kernel.h"
#include "device/recorder.h"
#include "testlib/stream.h"

#include <stdio.h>
#include <string.h>

/* A pixel's value is an invertible function of its index, so a misplaced one names its source. */
#define SCRAMBLE 0x9E3779B1U
#define UNSCRAMBLE 0x0E8B2F51U

enum {
    WINDOW_PIXELS = 1 << 19,
    LARGEST_GROUP = 64
};

struct walk {
    struct test *test;
    const struct geometry *geometry;
    struct buffer *image;
    uint32_t key;
    uint32_t *pixels; /* of one window */
    struct kernel *kernel;
    struct buffer *out;
};

/* A stretch of the long dimension, with all of the others. */
struct window {
    size_t origin[3];
    size_t region[3];
    size_t count;
};

static const char *image_build_options(const struct device_info *device)
{
    return device->image3d_depth > 0 ? "-D WITH_3D" : "";
}

/* The index in the whole image of the first pixel in a row of the window. */
static uint64_t row_index(const struct walk *walk, const struct window *window, size_t row)
{
    const size_t *extents = walk->geometry->extents;
    uint64_t y = window->origin[1] + row % window->region[1];
    uint64_t z = window->origin[2] + row / window->region[1];

    return (z * extents[1] + y) * extents[0] + window->origin[0];
}

static uint32_t pixel_value(const struct walk *walk, uint64_t index)
{
    return ((uint32_t)index + walk->key) * SCRAMBLE;
}

static struct shown show_place(const struct walk *walk, uint64_t index)
{
    const size_t *extents = walk->geometry->extents;
    struct shown shown;

    snprintf(shown.text, sizeof shown.text, "(%" PRIu32 ", %" PRIu32 ", %" PRIu32 ")",
             (uint32_t)(index % extents[0]), (uint32_t)(index / extents[0] % extents[1]),
             (uint32_t)(index / extents[0] / extents[1]));
    return shown;
}

static void report_pixel(const struct walk *walk, uint64_t index, uint32_t got, const char *reader)
{
    uint32_t source = got * UNSCRAMBLE - walk->key;

    test_observe(walk->test, SYMPTOM_WRONG_DATA, test_rule(walk->test),
                 "pixel %s is 0x%08" PRIx32 " to %s, and was written as 0x%08" PRIx32,
                 show_place(walk, index).text, got, reader, pixel_value(walk, index));
    if (got != 0 && got != POISON_BYTE * 0x01010101U && source < geometry_pixels(walk->geometry))
        test_detail(walk->test, "that is the value of pixel %s", show_place(walk, source).text);
}

static void compare_window(const struct walk *walk, const struct window *window, const char *reader)
{
    size_t width = window->region[0];

    for (size_t row = 0; row < window->count / width && test_ok(walk->test); row++) {
        const uint32_t *got = walk->pixels + row * width;
        uint64_t first = row_index(walk, window, row);
        size_t x = 0;
        while (x < width && got[x] == pixel_value(walk, first + x))
            x++;
        if (x == width)
            continue;
        recorder_expect(walk->test, &got[x], &(uint32_t){pixel_value(walk, first + x)}, PIXEL_BYTES,
                        PIXEL_BYTES);
        report_pixel(walk, first + x, got[x], reader);
    }
    test_checked_bytes(walk->test, window->count * PIXEL_BYTES);
}

static void write_window(const struct walk *walk, const struct window *window)
{
    size_t width = window->region[0];

    for (size_t row = 0; row < window->count / width; row++) {
        uint64_t first = row_index(walk, window, row);
        for (size_t x = 0; x < width; x++)
            walk->pixels[row * width + x] = pixel_value(walk, first + x);
    }
    image_write(walk->test, walk->image, window->origin, window->region, walk->pixels);
}

static void check_by_transfer(const struct walk *walk, const struct window *window)
{
    memset(walk->pixels, POISON_BYTE, window->count * PIXEL_BYTES);
    image_read(walk->test, walk->image, window->origin, window->region, walk->pixels);
    compare_window(walk, window, "clEnqueueReadImage");
}

static void check_by_kernel(const struct walk *walk, const struct window *window)
{
    struct test *test = walk->test;
    /* A kernel's coordinates are ints, so only transfers reach the rest of a longer image. */
    if (window->origin[0] + window->region[0] - 1 > INT32_MAX)
        return;
    cl_int4 origin = {{(cl_int)window->origin[0], (cl_int)window->origin[1], (cl_int)window->origin[2], 0}};
    uint64_t group = min_u64(LARGEST_GROUP, kernel_max_group(test, walk->kernel));

    kernel_set_args(test, walk->kernel,
                    ARGS(ARG_BUFFER(walk->image), ARG_BUFFER(walk->out), ARG_BYTES(&origin, sizeof origin),
                         ARG_UINT(window->region[0]), ARG_UINT(window->region[1]), ARG_UINT(window->count)));
    kernel_launch(test, walk->kernel, RANGE_1D(round_up(window->count, group), group), NULL);
    buffer_read(test, walk->out, 0, window->count * PIXEL_BYTES, walk->pixels, NULL);
    compare_window(walk, window, "a kernel");
}

static void for_each_window(const struct walk *walk,
                            void (*action)(const struct walk *, const struct window *))
{
    const struct geometry *geometry = walk->geometry;
    size_t length = geometry->extents[geometry->axis];
    size_t cross_section = geometry_pixels(geometry) / length;
    size_t step = WINDOW_PIXELS / cross_section;

    for (size_t at = 0; at < length && test_ok(walk->test); at += step) {
        struct window window = {0};
        memcpy(window.region, geometry->extents, sizeof window.region);
        window.origin[geometry->axis] = at;
        window.region[geometry->axis] = min_u64(step, length - at);
        window.count = window.region[geometry->axis] * cross_section;
        action(walk, &window);
    }
}

void exercise_pixels(struct test *test, const struct geometry *geometry, struct buffer *image, uint32_t key)
{
    uint64_t window_bytes = min_u64(geometry_pixels(geometry), WINDOW_PIXELS) * PIXEL_BYTES;
    struct program_source source = {embedded_text("kernels/image.cl"), image_build_options(test_device(test)),
                                    false};
    struct walk walk = {test, geometry, image, key, .pixels = test_host_memory(test, window_bytes)};

    recorder_fix_numbers(test);
    for_each_window(&walk, write_window);
    for_each_window(&walk, check_by_transfer);
    walk.kernel = kernel_create(test, program_build(test, &source), geometry->type->kernel);
    walk.out = buffer_create(test, CL_MEM_READ_WRITE, window_bytes, NULL);
    poison(test, walk.out, 0, window_bytes);
    for_each_window(&walk, check_by_kernel);
}
