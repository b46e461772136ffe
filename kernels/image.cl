/* Copies the pixels of a window of an image to a buffer, with one kernel for each type of image.
 *
 * Shape: one work-item for each pixel, in a linear range that may be longer than the window. The window
 * starts at `origin`, and is `width` by `height` by as many slices as `count` pixels take.
 * Options: -D WITH_3D where the device has 3D images. */

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

int4 place(int4 origin, uint width, uint height)
{
    uint pixel = get_global_id(0);
    return origin + (int4)(pixel % width, pixel / width % height, pixel / width / height, 0);
}

#define READER(name, image_type, read)                                                                       \
    kernel void name(read_only image_type image, global uchar4 *out, int4 origin, uint width, uint height,   \
                     uint count)                                                                             \
    {                                                                                                        \
        int4 at = place(origin, width, height);                                                              \
        if (get_global_id(0) < count)                                                                        \
            out[get_global_id(0)] = convert_uchar4(read);                                                    \
    }

READER(read_2d, image2d_t, read_imageui(image, nearest, at.xy))
#ifdef WITH_3D
READER(read_3d, image3d_t, read_imageui(image, nearest, at))
#endif
#if __OPENCL_C_VERSION__ >= 120
READER(read_1d, image1d_t, read_imageui(image, nearest, at.x))
READER(read_1d_buffer, image1d_buffer_t, read_imageui(image, at.x))
READER(read_1d_array, image1d_array_t, read_imageui(image, nearest, at.xy))
READER(read_2d_array, image2d_array_t, read_imageui(image, nearest, at))
#endif
