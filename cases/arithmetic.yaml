# Operators, built-in functions and conversions on corner values. The default profile has each function at each type,
# in one vector width, and `full` has every width.
version: 1
suite: arithmetic
about: Operators, built-in functions and conversions, held to their exact results on corner values.
edition: 2

anchors:
  - &integers [char, uchar, short, ushort, int, uint, long, ulong]
  - &types [char, uchar, short, ushort, int, uint, long, ulong, float, double]
  # A launch may include seconds of compiling.
  - &arithmetic-case {kind: arithmetic, timeout: 2m}

cases:
  - <<: *arithmetic-case
    name: integer-functions
    about: The integer functions, from abs to upsample, give their exact results.
    functions: integer
    rule:
      type: required
      text: An integer function gives the result that OpenCL C defines, in every lane.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#integer-functions
    variants:
      - {lanes: mixed}
      - {profile: full, type: *integers}

  - &conversions
    <<: *arithmetic-case
    name: conversions
    about: Conversions wrap, saturate and round as their names say.
    functions: conversions
    rule:
      type: required
      text: A conversion wraps, saturates and rounds as its name says, in every lane.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#explicit-conversions
    variants:
      - {lanes: mixed}
      - {profile: full, type: *types}

  - <<: *conversions
    name: integer-rounding
    about: A rounding mode changes nothing in a conversion between integers.
    functions: integer-rounding
    variants: [{profile: full, type: *integers}]

  - <<: *arithmetic-case
    name: operators
    about: Operators promote, wrap, shift and compare as OpenCL C says, which differs between scalars and vectors.
    functions: operators
    rule:
      type: required
      text: An operator gives the result that OpenCL C defines, in every lane.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#operators
    variants: [{profile: full, type: *types}]

  - <<: *arithmetic-case
    name: floating-functions
    about: The floating-point functions that must be exact or correctly rounded are so, fma among them.
    functions: floating
    rule:
      type: required
      text: A function that is allowed no error gives the correctly rounded result, in every lane.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#relative-error-as-ulps
    variants: [{profile: full, type: [float, double]}]
