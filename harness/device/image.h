/* Images of four 8-bit unsigned channels, a format that every device with images has. An image is a
 * `struct buffer` to buffer_release() and ARG_BUFFER(). Arguments go to the driver as given, valid or not. */
#pragma once

#include "device/buffer.h"

enum {
    PIXEL_BYTES = 4
};

/* Before OpenCL 1.2 there are only 2D and 3D images. `pixels` is the store of a 1D image buffer, or NULL. */
struct buffer *image_create(struct test *test, const cl_image_desc *shape, const struct buffer *pixels);
/* Blocking, with the host's pixels packed. */
void image_write(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                 const void *data);
void image_read(struct test *test, struct buffer *image, const size_t origin[3], const size_t region[3],
                void *data);
