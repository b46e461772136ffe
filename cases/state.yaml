# What a driver remembers from one call to the next. Each case does something twice, with a change in between.
version: 1
suite: state
about: Nothing stale is carried from one call to the next.

anchors:
  - &state-case {kind: steps, file: state.cl}
  - &data {buffer: {name: data, type: uint, count: 16, fill: i}}
  - &other {buffer: {name: other, type: uint, count: 16, fill: 100+i}}
  - &sevens {buffer: {name: sevens, type: uint, count: 16, fill: 7}}
  - &terms {buffer: {name: terms, type: uint, count: 16, fill: 2}}
  - &range {global: 16, local: 1}
  - &first {<<: *range, kernel: add, keep: k, args: [data, {uint: 1}]}
  - &again {<<: *range, kernel: add, reuse: k}
  - &gate {user_event: {name: gate}}

  # A parent whose second and third blocks of `align` words are also `part`, and whose third is `sibling` too.
  - &family
    - buffer: {name: whole, type: uint, count: 4*align, fill: 2}
    - sub_buffer: {name: part, buffer: whole, offset: align, count: 2*align}
    - sub_buffer: {name: sibling, buffer: whole, offset: 2*align, count: align}
    - *sevens
    - {check: {buffer: whole, equals: 2}}
  - &alias-rule
    type: required
    text: A sub-buffer is a region of its parent, so a finished write to either shows in both.
    link: clCreateSubBuffer

  # Each of these turns `terms` from twos into sevens.
  - &new-terms
    - {name: write, profile: quick, steps: [{write: {buffer: terms, fill: 7}}]}
    - {name: write-rect, steps: [{write_rect: {buffer: terms, region: [4, 4], fill: 7}}]}
    - {name: copy, steps: [{copy: {from: sevens, to: terms}}]}
    - {name: fill, steps: [{fill: {buffer: terms, pattern: 7}}]}
    - {name: launch, steps: [{launch: {<<: *range, kernel: add, args: [terms, {uint: 1}]}}]}
    - name: map
      steps: [{map: {name: mapped, buffer: terms}}, {write: {buffer: mapped, fill: 7}}, {unmap: {name: mapped}}]
    - name: sub-buffer
      steps:
        - finish: {}
        - sub_buffer: {name: alias, buffer: terms}
        - write: {buffer: alias, fill: 7}
        - finish: {}
  - &input-case
    <<: *state-case
    rule: &in-order-rule
      type: required
      text: The commands of an in-order queue run in order, and each sees what those before it wrote.
      link: clCreateCommandQueue
    variants: *new-terms

  # The same for commands that must not wait for the host, since the queue is held up.
  - &queued-new-terms
    - {name: write, profile: quick, steps: [{write: {buffer: terms, fill: 7, blocking: false}}]}
    - {name: write-rect, steps: [{write_rect: {buffer: terms, region: [4, 4], fill: 7, blocking: false}}]}
    - {name: copy, steps: [{copy: {from: sevens, to: terms}}]}
    - {name: copy-rect, steps: [{copy_rect: {from: sevens, to: terms, region: [4, 4]}}]}
    - {name: fill, steps: [{fill: {buffer: terms, pattern: 7}}]}
  - &hazard-case {<<: *state-case, rule: *in-order-rule, variants: *queued-new-terms}
  - &terms-changed {check: {buffer: terms, equals: 7}}

cases:
  - <<: *state-case
    name: next-arguments
    about: A kernel object that is launched again has the arguments that were last set on it, and no others.
    rule:
      type: required
      text: A launch takes the values that its kernel object's arguments were last set to.
      link: clSetKernelArg
    before: [*data, *other]
    variants:
      - name: unchanged
        profile: quick
        steps: [{launch: *first}, {finish: {}}, {launch: *again}, {check: {buffer: data, equals: 9*i+4}}]
      - name: scalar
        profile: quick
        steps:
          - launch: *first
          - launch: {<<: *again, args: [data, {uint: 2^24+1}]}
          - launch: {<<: *again, args: [data, {uint: 0}]}
          - check: {buffer: data, equals: 27*i + 9 + 3*(2^24+1)}
      - name: one-lane
        steps:
          - launch: {<<: &lanes {<<: *range, kernel: add_lanes}, keep: k, args: [data, {uint: [1, 0, 0, 0, 0, 0, 0, 0]}]}
          - launch: {<<: *lanes, reuse: k, args: [data, {uint: [1, 0, 0, 0, 0, 0, 0, 10]}]}
          - launch: {<<: *lanes, reuse: k, args: [data, {uint: [1, 0, 0, 100, 0, 0, 0, 10]}]}
          - check: {buffer: data, equals: 27*i + 9 + 3*51 + 351}
      - name: buffer
        steps:
          - launch: *first
          - launch: {<<: *again, args: [other, {uint: 1}]}
          - check: {buffer: data, equals: 3*i+1}
          - check: {buffer: other, equals: 3*i+301}
      - name: sibling-sub-buffer
        steps:
          - buffer: {name: whole, type: uint, count: 2*align+16, fill: i}
          - sub_buffer: {name: low, buffer: whole, offset: align, count: 16}
          - sub_buffer: {name: high, buffer: whole, offset: 2*align}
          - launch: {<<: *first, args: [low, {uint: 1}]}
          - launch: {<<: *again, args: [high, {uint: 1}]}
          - check: {buffer: whole, count: align, equals: i}
          - check: {buffer: whole, offset: align, count: 16, equals: 3*i+1}
          - check: {buffer: whole, offset: 2*align, equals: 3*i+1}
      # The new buffer is likely to get the old one's handle.
      - name: recreated-buffer
        steps:
          - launch: *first
          - finish: {}
          - release: data
          - buffer: {name: successor, type: uint, count: 16, fill: 7}
          - launch: {<<: *again, args: [successor, {uint: 1}]}
          - check: {buffer: successor, equals: 22}
      - name: more-local-memory
        steps:
          - launch: {<<: &staged {<<: *range, kernel: add_staged}, keep: k, args: [data, {local: 4}, {local: 4}, {uint: 1}]}
          - launch: {<<: *staged, reuse: k, args: [data, {local: 384}, {local: 384}, {uint: 96}]}
          - check: {buffer: data, equals: 9*i + 9 + 288}
      - name: two-objects
        steps:
          - launch: *first
          - launch: {<<: *first, keep: twin, args: [other, {uint: 5}]}
          - launch: *again
          - check: {buffer: data, equals: 9*i+4}
          - check: {buffer: other, equals: 3*i+305}

  - <<: *state-case
    name: next-range
    about: Nothing of one launch's range carries over to the next launch of the same kernel object.
    rule:
      type: required
      text: A launch runs over its own range, which starts at 0 where it gives no offset.
      link: clEnqueueNDRangeKernel
    before: [*data]
    variants:
      - name: offset-dropped
        steps:
          - launch: {<<: *first, global: 8, offset: 8}
          - launch: {<<: *again, global: 8}
          - &once-each {check: {buffer: data, equals: 3*i+1}}
      - name: offset-moved
        steps:
          - launch: {<<: *first, global: 4}
          - launch: {<<: *again, global: 4, offset: 4}
          - launch: {<<: *again, global: 8, offset: 8}
          - *once-each
      - name: global-size
        steps:
          - launch: {<<: *first, global: 8}
          - launch: *again
          - launch: {<<: *again, global: 8}
          - check: {buffer: data, count: 8, equals: 27*i+13}
          - check: {buffer: data, offset: 8, equals: 3*i+1}
      - name: group-and-dimensions
        steps:
          - launch: {kernel: add_shape, keep: k, global: [16, 1], local: [2, 1], args: [data]}
          - launch: {<<: *range, kernel: add_shape, reuse: k}
          - check: {buffer: data, equals: 9*i + 3*202 + 101}

  - <<: *state-case
    name: queued-launches
    about: Launches of one kernel object that are all still queued each keep their own arguments and range.
    profile: quick
    rule:
      type: required
      text: A launch uses the argument values that were set when it was enqueued.
      link: clSetKernelArg
    before: [*data, *other, *gate]
    steps:
      - launch: {<<: *first, wait: gate}
      - launch: {<<: *again, args: [other, {uint: 2}]}
      - launch: {<<: *again, global: 8, args: [data, {uint: 5}]}
      - signal: {event: gate}
      - check: {buffer: data, count: 8, equals: 9*i+8}
      - check: {buffer: data, offset: 8, equals: 3*i+1}
      - check: {buffer: other, equals: 3*i+302}

  - <<: *state-case
    name: queued-fills
    about: Fills that are all still queued each keep their own pattern, though its memory has been overwritten.
    rule:
      type: required
      text: The memory of a fill's pattern can be reused or freed once the call returns.
      link: clEnqueueFillBuffer
    size: [1, 32]
    steps:
      - buffer: {name: data, type: uint, count: 64, fill: 0}
      - *gate
      - fill: {buffer: data, pattern: 10+i, length: size, wait: gate}
      - fill: {buffer: data, pattern: 50+i, length: size, offset: 32}
      - signal: {event: gate}
      - check: {buffer: data, equals: 10 + i%size + i/32*40}

  - <<: *input-case
    name: global-input-changed
    about: A kernel that has read a buffer before sees its new contents, however they got there.
    before: [*data, *sevens, *terms, {launch: {<<: *range, kernel: add_global, keep: k, args: [data, terms]}}]
    after:
      - launch: {<<: *range, kernel: add_global, reuse: k}
      - &both-terms {check: {buffer: data, equals: 9*i+13}}

  - <<: *input-case
    name: constant-input-changed
    about: The same for a constant buffer, which drivers copy to a memory of its own.
    before: [*data, *sevens, *terms, {launch: {<<: *range, kernel: add_constant, keep: k, args: [data, terms]}}]
    after: [{launch: {<<: *range, kernel: add_constant, reuse: k}}, *both-terms]

  - <<: *input-case
    name: read-again
    about: A read that repeats an earlier one gives the new contents, however they got there.
    before: [*sevens, *terms, {check: {buffer: terms, equals: 2}}]
    after: [*terms-changed]

  - <<: *input-case
    name: map-again
    about: A map that repeats an earlier one shows the new contents, however they got there.
    before:
      - *sevens
      - *terms
      - map: {name: earlier, buffer: terms, flags: CL_MAP_READ}
      - check: {buffer: earlier, equals: 2}
      - unmap: {name: earlier}
    after:
      - map: {name: later, buffer: terms, flags: CL_MAP_READ}
      - check: {buffer: later, equals: 7}
      - unmap: {name: later}

  - <<: *input-case
    name: fill-again
    about: A fill is not left out because the buffer was filled with the same pattern before.
    before: [*sevens, *terms, &twos {fill: {buffer: terms, pattern: 2}}]
    after: [*terms-changed, *twos, {check: {buffer: terms, equals: 2}}]

  - <<: *state-case
    name: parent-read-again
    about: A parent that was read before shows what has since been written to its sub-buffer.
    rule: *alias-rule
    before: *family
    variants:
      - {name: write, profile: quick, steps: [{write: {buffer: sibling, count: 16, fill: 7}}]}
      - {name: copy, steps: [{copy: {from: sevens, to: sibling}}]}
      - {name: fill, steps: [{fill: {buffer: sibling, count: 16, pattern: 7}}]}
      - {name: launch, steps: [{launch: {<<: *range, kernel: add, args: [sibling, {uint: 1}]}}]}
    after:
      - check: {buffer: whole, equals: "2 + 5*(min(i/(2*align), 1) - min(i/(2*align+16), 1))"}

  - <<: *state-case
    name: sub-buffer-read-again
    about: A sub-buffer that was read before shows what has since been written to its parent or a sibling.
    rule: *alias-rule
    before: *family
    variants:
      - name: parent-written
        steps:
          - &sibling-as-before {check: {buffer: sibling, equals: 2}}
          - write: {buffer: whole, fill: 7}
      - name: parent-launched
        steps: [*sibling-as-before, {launch: {kernel: add, global: 4*align, local: 1, args: [whole, {uint: 1}]}}]
      - name: sibling-written
        steps: [*sibling-as-before, {write: {buffer: part, fill: 7}}]
      - name: sibling-launched
        steps: [*sibling-as-before, {launch: {kernel: add, global: 2*align, local: 1, args: [part, {uint: 1}]}}]
    after: [{check: {buffer: sibling, equals: 7}}]

  - <<: *hazard-case
    name: overwrite-launch-input
    about: A transfer does not overtake a queued launch that has yet to read its target.
    before: [*data, *sevens, *terms, *gate, {launch: {<<: *range, kernel: add_global, args: [data, terms], wait: gate}}]
    after: [&pause {pause: 5ms}, &open {signal: {event: gate}}, {check: {buffer: data, equals: 3*i+2}}, *terms-changed]

  - <<: *hazard-case
    name: overwrite-launch-output
    about: A transfer does not overtake a queued launch that has yet to write its target.
    before: [*sevens, *terms, *gate, {launch: {<<: *range, kernel: add, args: [terms, {uint: 0}], wait: gate}}]
    after: [*pause, *open, *terms-changed]

  - <<: *hazard-case
    name: overwrite-copy-input
    about: A transfer does not overtake a queued copy that has yet to read its target.
    before: [*data, *sevens, *terms, *gate, {copy: {from: terms, to: data, wait: gate}}]
    after: [*pause, *open, {check: {buffer: data, equals: 2}}, *terms-changed]

  - <<: *state-case
    name: relative-released
    about: A buffer keeps its memory when its parent or a sub-buffer is released and that much is allocated again.
    rule:
      type: required
      text: A buffer's memory is freed only after it and all of its sub-buffers have been released.
      link: clReleaseMemObject
    before: *family
    variants:
      - {name: parent, steps: [{release: whole}]}
      - {name: parent-and-sibling, steps: [{release: [whole, part]}]}
      - {name: sibling, steps: [{release: part}]}
    after:
      - buffer: {name: successor, type: uint, count: 4*align, fill: 9}
      - launch: {kernel: add, global: align, local: 1, args: [sibling, {uint: 1}]}
      - check: {buffer: sibling, equals: 7}
      - check: {buffer: successor, equals: 9}

  - <<: *state-case
    name: next-build
    about: A program is compiled from its own source and options, however like those of an earlier one they are.
    rule:
      type: required
      text: A program's executable is built from that program's source, with the options given to its build.
      link: clBuildProgram
    before: [*data, {launch: {<<: *range, kernel: add_term, keep: k, args: [data]}}]
    variants:
      - name: other-options
        steps: [{build: {name: second, options: -DTERM=2}}]
      - name: other-source
        steps:
          - build:
              name: second
              source: "kernel void add_term(global uint *data) { size_t i = get_global_id(0); data[i] = 3 * data[i] + 2; }"
    after:
      - launch: {<<: *range, kernel: add_term, program: second, args: [data]}
      - launch: {<<: *range, kernel: add_term, reuse: k}
      - check: {buffer: data, equals: 27*i + 9 + 6 + 1}
