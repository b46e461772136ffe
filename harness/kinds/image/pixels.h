/* Writing every pixel of an image, and checking it by transfer and by kernel. */
#pragma once

#include "device/image.h"
#include "kinds/image/geometry.h"

void exercise_pixels(struct test *test, const struct geometry *geometry, struct buffer *image, uint32_t key);
