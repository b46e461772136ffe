# clEnqueueFillImage.
version: 1
suite: images
edition: 2

cases:
  - name: fill-rounding
    kind: steps
    about: A fill converts its colour to 8 bits as write_imagef does, so 99.8/255 becomes 100 and not 99.
    cause: a fill colour that must be rounded
    needs: {version: 1.2, features: [images, full-profile]}
    rule:
      text: A fill's colour is converted as write_imagef converts it, with an error of at most 0.6.
      link: clEnqueueFillImage
    steps:
      - clCreateImage:
          name: image
          image_format: [CL_RGBA, CL_UNORM_INT8]
          image_desc: {image_type: CL_MEM_OBJECT_IMAGE2D, image_width: 1, image_height: 1}
      - clEnqueueFillImage: {image: image, region: [1], fill_color: {float: [0.9/255, 10.1/255, 99.8/255, 254.9/255]}}
      - host: {name: pixel, count: 4}
      - clEnqueueReadImage: {image: image, region: [1], ptr: pixel}
      - check: {buffer: pixel, equals: [1, 10, 100, 255]}
