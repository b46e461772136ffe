# Shapes of control flow that compilers have got wrong, each beside its relatives. A driver may compile once for each
# kernel and group size, so the default profile has one test of a shape and `full` has the rest.
version: 1
suite: blocks
edition: 2

anchors:
  - &barrier-case
    kind: steps
    rule:
      type: required
      text: Each work-item follows its own path through a kernel, once, and meets its group at each barrier on that path.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#synchronization-functions

  # Two groups of 1 x `group` x `size`, or of `group` x 1 x `size`.
  - &skipped-case
    <<: *barrier-case
    file: blocks/skipped_barriers.cl
    before: [{buffer: {name: data, type: uint, count: 2*group*size, fill: 0}}]
    after: [{check: {buffer: data, equals: 1}}]
  - &thin {groups: [2, 1, 1], local: [1, group, size]}
  - &flat {groups: [2, 1, 1], local: [group, 1, size]}

  - &guard-case
    <<: *barrier-case
    file: blocks/untaken_exits.cl
    group: 16
    size: 5
    scales: [size, group]
    before: [{buffer: {name: data, type: uint, count: group, fill: 0}}]
    after: [{check: {buffer: data, equals: "10 + 3*max(0, min(1, size-i))"}}]
  - &guard {groups: 1, local: group, args: [data, {uint: size}, {uint: size}]}

  - &exit-case
    <<: *barrier-case
    file: blocks/loop_exits.cl
    scales: group
    variants: [{profile: full, group: [3, 64]}]
    before: [{buffer: {name: data, type: uint, count: group}}]
    after: [{check: {buffer: data, equals: 5}}]
  - &exit {groups: 1, local: group, args: [data, {uint: 3}, {uint: 2}]}
  - &default-group [{group: [3]}, {profile: full, group: [1, 64]}]
  - &wide-group [{group: [64]}, {profile: full, group: [3]}]

  - &window {groups: 1, local: 8, args: [data, {int: 3}, {int: 3}]}

  # Five groups, with a word of local memory for each work-item.
  - &rotation-case
    <<: *barrier-case
    scales: group
    variants: [{profile: full, group: [3, 64]}]
    before: [{buffer: {name: data, type: uint, count: 5*group, fill: i}}]
  - &five {groups: 5, local: group}
  - &tile {local_per_item: 4}
  - &switch-case
    <<: *rotation-case
    file: blocks/switches.cl
    after: [{check: {buffer: data, equals: i/group*group + (i + i/group%4)%group}}]
  - &dead-case
    <<: *rotation-case
    file: blocks/dead_code.cl
    after: [{check: {buffer: data, equals: i/group*group + (i+1)%group}}]
  - &dead {<<: *five, args: [data, *tile, {uint: 0}]}
  - &narrow-case
    <<: *rotation-case
    file: blocks/narrow_types.cl
    before: [{buffer: {name: data, type: int, count: 5*group, fill: i%100}}]
    after: [{check: {buffer: data, equals: 200 + i%2 - 301*(i%100)}}]
  - &narrow {<<: *five, args: [data, {uint: 3}]}

  - &uneven-case
    <<: *barrier-case
    file: blocks/uneven_loops.cl
    scales: group
    before: [{buffer: {name: data, type: uint, count: group, fill: 0}}]
    after: [{check: {buffer: data, equals: i%4}}]
  - &uneven {groups: 1, local: group, args: [data, {uint: 0}]}
  - &optional-case
    <<: *barrier-case
    file: blocks/optional_barriers.cl
    variants: [{profile: full, group: [1, 6]}]
    before:
      - buffer: {name: data, type: uint, count: group, fill: 0}
      - buffer: {name: choice, type: uint, count: 1, fill: 2}
    after: [{check: {buffer: data, equals: i+7}}]
  - &optional {groups: 1, local: group, args: [data, choice, {uint: 4}]}

  - &pointer-case
    kind: steps
    file: blocks/private_pointers.cl
    needs: {version: 1.2}
    rule:
      type: required
      text: Each private variable keeps its own value for as long as it lives, as in C99.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#private-or-private
    scales: group
    variants: [{profile: full, group: [3, 64]}]
    before: [{buffer: {name: data, type: uint, count: group, fill: 0}}]
    after: [{check: {buffer: data, equals: 1000*i + 8 + i%2}}]

cases:
  - <<: *skipped-case
    name: skipped-barrier
    about: Each work-item runs once after a barrier that its group passes by, in groups that are one work-item wide.
    cause: a barrier that a group of width 1 passes by
    variants:
      - {group: [1], size: [3]}
      - {profile: full, group: [1], size: [1]}
      - {profile: full, group: [2, 3], size: [1, 2]}
    steps: [{launch: {<<: *thin, kernel: in_branch, args: [data, {uint: 0}]}}]

  - <<: *skipped-case
    name: skipped-barrier-in-wide-group
    about: Each work-item runs once after a barrier that its group passes by, in groups that are one work-item high.
    profile: full
    group: [2, 9]
    size: [1, 3]
    steps: [{launch: {<<: *flat, kernel: in_branch, args: [data, {uint: 0}]}}]

  - <<: *skipped-case
    name: conditional-barrier
    about: Each work-item runs once after a barrier in a branch that its group takes, in groups that are one work-item wide.
    profile: full
    group: [1, 3]
    size: [1, 3]
    steps: [{launch: {<<: *thin, kernel: in_branch, args: [data, {uint: 1}]}}]

  - <<: *skipped-case
    name: skipped-barrier-loop
    about: Each work-item runs once after a loop of no turns that has a barrier, in groups that are one work-item wide.
    profile: full
    group: [1, 3]
    size: [1, 3]
    steps: [{launch: {<<: *thin, kernel: in_loop, args: [data, {uint: 0}]}}]

  - <<: *barrier-case
    name: skipped-nested-loops
    about: Every work-item goes on after nested loops with a barrier, where the outer one has no turns.
    file: blocks/skipped_barriers.cl
    scales: group
    variants: [{group: [9]}, {profile: full, group: [3, 8, 17, 64]}]
    steps:
      - buffer: {name: table, type: uint, count: 256, fill: i+1}
      - buffer: {name: data, type: uint, count: group, fill: 0}
      - launch: {kernel: in_nested_loops, groups: 1, local: group, args: [data, table, {uint: 3}, {uint: 3}]}
      - check: {buffer: data, equals: i+1}

  - <<: *barrier-case
    name: kept-from-global
    about: A value read from global memory and kept across a barrier does not pick up the work-item's own later write.
    profile: full
    group: [1, 3]
    source: |
      kernel void keep(global uint *data, global uint *words) {
          uint id = get_local_id(0), kept = words[id];
          words[id] = 1000;
          barrier(CLK_GLOBAL_MEM_FENCE);
          data[id] = kept;
      }
    steps:
      - buffer: {name: data, type: uint, count: group}
      - buffer: {name: words, type: uint, count: group, fill: i+1}
      - launch: {kernel: keep, groups: 1, local: group, args: [data, words]}
      - check: {buffer: data, equals: i+1}

  - <<: *guard-case
    name: untaken-exit
    about: A guard between two barriers keeps work-items out, though it holds a way out that none of them takes.
    cause: a guard with an exit that no work-item takes
    variants:
      - {name: return, steps: [{launch: {<<: *guard, kernel: by_return}}]}
      - {name: goto, profile: full, steps: [{launch: {<<: *guard, kernel: by_goto}}]}
      - {name: break, profile: full, steps: [{launch: {<<: *guard, kernel: by_break}}]}
      - {name: continue, profile: full, steps: [{launch: {<<: *guard, kernel: by_continue}}]}
      - {name: endless-loop, profile: full, steps: [{launch: {<<: *guard, kernel: by_endless_loop}}]}
      - {name: null-store, profile: full, steps: [{launch: {<<: *guard, kernel: by_null_store}}]}

  - <<: *exit-case
    name: barrier-then-break
    about: A loop can be left straight after its only barrier.
    variants: *default-group
    steps: [{launch: {<<: *exit, kernel: then_break}}]

  - <<: *exit-case
    name: barrier-then-continue
    about: A turn of a loop can be ended straight after its only barrier.
    steps: [{launch: {<<: *exit, kernel: then_continue}}]

  - <<: *exit-case
    name: barrier-then-return
    about: A kernel can return straight after the only barrier of a loop.
    steps: [{launch: {<<: *exit, kernel: then_return}}]

  - <<: *exit-case
    name: barrier-then-goto
    about: Two loops can be left at once, straight after their only barrier.
    steps: [{launch: {<<: *exit, kernel: then_goto}}]

  - <<: *exit-case
    name: continue-skips-barriers
    about: A loop goes on after a turn that ends before its barriers.
    variants: *default-group
    steps: [{launch: {kernel: skips_turns, groups: 1, local: group, args: [data, {uint: 5}]}}]
    after: [{check: {buffer: data, equals: 4 + 2*((i+1)%group)}}]

  - <<: *barrier-case
    name: odd-turn
    about: One turn of a loop can take a path with fewer barriers than the other turns have.
    file: blocks/odd_turns.cl
    timeout: 2s
    before: [{buffer: {name: data, type: float, count: 8}}]
    after: [{check: {buffer: data, equals: "min(i+1, 7)"}}]
    variants:
      - {name: first, steps: [{launch: {<<: *window, kernel: first_turn}}]}
      - {name: first-in-array, profile: full, steps: [{launch: {<<: *window, kernel: first_turn_in_array}}]}
      - {name: last, profile: full, steps: [{launch: {<<: *window, kernel: last_turn}}]}

  - <<: *switch-case
    name: switch-falls-through
    about: Barriers hold in cases of a switch that fall through to each other.
    variants: *wide-group
    steps: [{launch: {<<: *five, kernel: falls_through, args: [data, *tile]}}]

  - <<: *switch-case
    name: switch-covers-all
    about: Barriers hold in a switch that has a case for every value.
    variants: [{profile: full, group: [1, 3, 64]}]
    steps: [{launch: {<<: *five, kernel: covers_all, args: [data, *tile]}}]

  - <<: *switch-case
    name: switch-in-loop
    about: A barrier holds after a switch in a loop, where one case skips it.
    steps: [{launch: {<<: *five, kernel: in_loop, args: [data, *tile]}}]

  - <<: *switch-case
    name: switch-between-barriers
    about: Between two barriers, each work-item takes its own case of a switch that has one for every value.
    cause: a switch between two barriers
    file: blocks/divergent_switch.cl
    variants: *wide-group
    steps: [{launch: {<<: *five, kernel: divergent, args: [data, *tile]}}]
    after: [{check: {buffer: data, equals: i/group*group + (i+1)%group + (i+1)%group%4}}]

  - <<: *narrow-case
    name: kept-narrow-scalars
    about: A char, a short and a bool keep their values and signs across the barriers of a loop.
    steps: [{launch: {<<: *narrow, kernel: kept_scalars}}]

  - <<: *narrow-case
    name: kept-narrow-struct
    about: A struct of narrow members keeps its values across the barriers of a loop.
    steps: [{launch: {<<: *narrow, kernel: kept_struct}}]

  - <<: *narrow-case
    name: narrow-exchange
    about: Work-items exchange neighbouring bytes and shorts of local memory, in a loop whose counter wraps.
    steps: [{launch: {<<: *narrow, kernel: exchanged}}]
    after: [{check: {buffer: data, equals: -301*((i/group*group + (i+3)%group)%100)}}]

  - <<: *dead-case
    name: dead-barriers
    about: Barriers that no path leads to have no effect.
    steps: [{launch: {<<: *dead, kernel: after_jumps}}]

  - <<: *dead-case
    name: unreached-endless-loop
    about: An endless loop that no work-item enters has no effect.
    steps: [{launch: {<<: *dead, kernel: endless_loop}}]

  - <<: *dead-case
    name: unreached-endless-barriers
    about: An endless loop with a barrier that no work-item enters has no effect.
    steps: [{launch: {<<: *dead, kernel: endless_barriers}}]

  - <<: *dead-case
    name: unreached-divergent-barrier
    about: A barrier has no effect in a branch that depends on the work-item, where none enters it.
    steps: [{launch: {<<: *dead, kernel: divergent_barrier}}]

  - <<: *uneven-case
    name: unreached-barrier-in-uneven-loop
    about: Each work-item has its own number of turns in a loop with a barrier that none reaches.
    variants: [{profile: full, group: [3, 24]}]
    steps: [{launch: {<<: *uneven, kernel: with_barrier}}]

  - <<: *uneven-case
    name: untaken-return-in-uneven-loop
    about: Each work-item has its own number of turns in a loop with a return that none takes, before a barrier.
    variants: [{profile: full, group: [3, 24]}]
    steps: [{launch: {<<: *uneven, kernel: with_return}}]

  - <<: *optional-case
    name: kept-union-in-branch
    about: A private union keeps its contents across a barrier in a branch.
    steps: [{launch: {<<: *optional, kernel: array_in_branch}}]

  - <<: *optional-case
    name: kept-array-in-case
    about: A private array keeps its contents across a barrier in a case that falls through.
    steps: [{launch: {<<: *optional, kernel: array_in_case}}]

  - <<: *optional-case
    name: kept-value-in-case
    about: A value is kept across a switch in which one case has a barrier and another changes the value.
    steps: [{launch: {<<: *optional, kernel: value_in_case}}]

  - <<: *pointer-case
    name: private-beside-helper
    about: Private variables whose addresses are taken stay apart from those of a function that is called twice.
    variants: *default-group
    steps:
      - buffer: {name: zeros, type: uint, count: group, fill: 0}
      - launch: {kernel: beside_helper, groups: 1, local: group, args: [data, zeros, {uint: 3}, {uint: 1}]}
    after: [{check: {buffer: data, equals: "max(41, 40 + 31*i)"}}]

  - <<: *pointer-case
    name: private-in-blocks
    about: Private variables whose addresses are taken stay apart from those of inner blocks.
    steps: [{launch: {kernel: in_blocks, groups: 1, local: group, args: [data, {uint: 3}]}}]

  - <<: *pointer-case
    name: private-pointer-across-barrier
    about: A pointer to a private variable still points at the work-item's own after a barrier.
    steps: [{launch: {kernel: across_barrier, groups: 1, local: group, args: [data, {uint: 3}]}}]

  - name: fourth-dimension
    about: Past the third dimension every size is 1, and every id and offset 0.
    cause: work-item functions past the third dimension
    kind: steps
    file: blocks/dimensions.cl
    rule:
      type: required
      text: For a dimension that the range does not have, the size functions return 1 and the id and offset functions 0.
      link: https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_C.html#work-item-functions
    before: [{buffer: {name: told, type: uint, count: 7}}]
    after: [{check: {buffer: told, equals: [1, 1, 1, 0, 0, 0, 0]}}]
    steps: [{launch: {kernel: ask, global: 1, local: 1, args: [told, {uint: size}]}}]
    variants:
      - {size: [3]}
      - {profile: full, size: [4, 2^32-1]}
      - {name: constant, size: 3, options: -DCONSTANT=3}
