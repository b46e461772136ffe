#pragma once

/* Beyond its edges, an image repeats its outermost pixels. */
int pixel_at(int x, int y, int width, int height)
{
    return clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
}
