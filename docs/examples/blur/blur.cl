/* The mean of each pixel's 3 x 3 neighbourhood. Needs REAL, and TILE for the side of a work-group. */
#include "edges.h"

kernel void blur(global const REAL *image, global REAL *blurred, int width, int height)
{
    local REAL tile[TILE + 2][TILE + 2];
    const int left = get_group_id(0) * TILE - 1, top = get_group_id(1) * TILE - 1;
    const int x = get_local_id(0), y = get_local_id(1);
    for (int row = y; row < TILE + 2; row += TILE)
        for (int column = x; column < TILE + 2; column += TILE)
            tile[row][column] = image[pixel_at(left + column, top + row, width, height)];
    barrier(CLK_LOCAL_MEM_FENCE);

    REAL sum = 0;
    for (int k = 0; k < 9; k++)
        sum += tile[y + k / 3][x + k % 3];
    blurred[get_global_id(1) * width + get_global_id(0)] = sum / 9;
}
