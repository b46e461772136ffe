version: 1
suite: limits
cases:
  - name: minimum
    about: Portable programs count on the minimums of the device's version and profile without asking.
    kind: advertised
    profile: quick
    limit: [max_alloc, local_mem, constant_mem, constant_args, max_parameter, align_bits, max_wg, dimensions,
            compute_units, printf_buffer, image2d_width, image2d_height, image3d_width, image3d_height,
            image3d_depth, image_buffer_size, image_array_size, read_image_args, write_image_args, samplers]

  - name: consistent
    about: A program that sizes its work by one limit must not run into another that contradicts it.
    kind: advertised
    profile: quick
    relation: [alloc-within-global, alloc-within-addresses, constant-within-alloc, local-within-global,
               image-buffer-within-alloc, group-within-items, items-within-group, items-at-least-one,
               align-power-of-two, image-size-needs-images, kernel-within-group]
