/* Reads and writes of images, with a kernel for each type of image and each way to name a pixel.
 *
 * Shape: one work-item for each of `count` places, in a linear range that may be longer. `form` picks the
 * built-in function that suits the format: 'f', 'i' or 'u'. A colour is carried as its bits.
 * Options: -D WITH_3D, WITH_3D_WRITES and WITH_2D_ARRAY_WRITES for what the device has. -D DEPTH for depth
 * images, -D UPDATE for read_write images, or -D COORDS=, ADDRESS= and FILTER= for a constant sampler. */

#ifdef WITH_3D_WRITES
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

#ifdef DEPTH
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#define READ(arguments) (uint4)(as_uint(read_imagef arguments))
#define WRITE(at, colour) write_imagef(image, at, as_float(colour.x))
#else
#define READ(arguments)                                                                                      \
    (form == 'f'   ? as_uint4(read_imagef arguments)                                                         \
     : form == 'i' ? as_uint4(read_imagei arguments)                                                         \
                   : read_imageui arguments)
#define WRITE(at, colour)                                                                                    \
    if (form == 'f')                                                                                         \
        write_imagef(image, at, as_float4(colour));                                                          \
    else if (form == 'i')                                                                                    \
        write_imagei(image, at, as_int4(colour));                                                            \
    else                                                                                                     \
        write_imageui(image, at, colour)
#endif

#define LISTS(place) global const place *places, global uint4 *colours, uint count, uint form
#ifdef FILTER
constant sampler_t sampler = COORDS | ADDRESS | FILTER;
#define SAMPLER_LISTS(place) LISTS(place)
#else
#define SAMPLER_LISTS(place) LISTS(place), sampler_t sampler
#endif

#define SAMPLE(name, type, place, axes)                                                                      \
    kernel void name(read_only type image, SAMPLER_LISTS(place))                                             \
    {                                                                                                        \
        size_t i = get_global_id(0);                                                                         \
        if (i < count)                                                                                       \
            colours[i] = READ((image, sampler, places[i].axes));                                             \
    }

#define FETCH(name, type, axes)                                                                              \
    kernel void name(read_only type image, LISTS(int4))                                                      \
    {                                                                                                        \
        size_t i = get_global_id(0);                                                                         \
        if (i < count)                                                                                       \
            colours[i] = READ((image, places[i].axes));                                                      \
    }

#define STORE(name, type, axes)                                                                              \
    kernel void name(write_only type image, LISTS(int4))                                                     \
    {                                                                                                        \
        size_t i = get_global_id(0);                                                                         \
        if (i < count) {                                                                                     \
            WRITE(places[i].axes, colours[i]);                                                               \
        }                                                                                                    \
    }

/* Exchanges the pixel and the colour. */
#define EXCHANGE(name, type, axes)                                                                           \
    kernel void name(read_write type image, LISTS(int4))                                                     \
    {                                                                                                        \
        size_t i = get_global_id(0);                                                                         \
        if (i < count) {                                                                                     \
            uint4 old = READ((image, places[i].axes));                                                       \
            WRITE(places[i].axes, colours[i]);                                                               \
            colours[i] = old;                                                                                \
        }                                                                                                    \
    }

#ifdef UPDATE
#define WITH_SAMPLER(suffix, type, axes)
#define WITHOUT_SAMPLER(suffix, type, axes)
#define WRITER(suffix, type, axes) EXCHANGE(update_##suffix, type, axes)
#else
#define WITH_SAMPLER(suffix, type, axes)                                                                     \
    SAMPLE(sample_##suffix, type, float4, axes)                                                              \
    SAMPLE(sample_int_##suffix, type, int4, axes)
#ifdef FILTER
#define WITHOUT_SAMPLER(suffix, type, axes)
#define WRITER(suffix, type, axes)
#else
#define WITHOUT_SAMPLER(suffix, type, axes) FETCH(fetch_##suffix, type, axes)
#define WRITER(suffix, type, axes) STORE(write_##suffix, type, axes)
#endif
#endif

#ifdef DEPTH
#define IMAGE_2D image2d_depth_t
#define IMAGE_2D_ARRAY image2d_array_depth_t
#else
#define IMAGE_2D image2d_t
#define IMAGE_2D_ARRAY image2d_array_t
#endif

WITH_SAMPLER(2d, IMAGE_2D, xy)
WRITER(2d, IMAGE_2D, xy)
#if __OPENCL_C_VERSION__ >= 120
WITHOUT_SAMPLER(2d, IMAGE_2D, xy)
WITH_SAMPLER(2d_array, IMAGE_2D_ARRAY, xyzw)
WITHOUT_SAMPLER(2d_array, IMAGE_2D_ARRAY, xyzw)
#endif
#ifdef WITH_2D_ARRAY_WRITES
WRITER(2d_array, IMAGE_2D_ARRAY, xyzw)
#endif

#ifndef DEPTH
#if __OPENCL_C_VERSION__ >= 120
WITH_SAMPLER(1d, image1d_t, x)
WITHOUT_SAMPLER(1d, image1d_t, x)
WRITER(1d, image1d_t, x)
WITHOUT_SAMPLER(1d_buffer, image1d_buffer_t, x)
WRITER(1d_buffer, image1d_buffer_t, x)
WITH_SAMPLER(1d_array, image1d_array_t, xy)
WITHOUT_SAMPLER(1d_array, image1d_array_t, xy)
WRITER(1d_array, image1d_array_t, xy)
#endif
#ifdef WITH_3D
WITH_SAMPLER(3d, image3d_t, xyzw)
#if __OPENCL_C_VERSION__ >= 120
WITHOUT_SAMPLER(3d, image3d_t, xyzw)
#endif
#endif
#ifdef WITH_3D_WRITES
WRITER(3d, image3d_t, xyzw)
#endif
#endif
