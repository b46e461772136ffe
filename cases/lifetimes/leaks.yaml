# The types of object that cases/stress.yaml does not repeat.
version: 1
suite: lifetimes
edition: 2

cases:
  - name: leak
    kind: leak
    about: A released object, or a callback that has run, must leave no memory, descriptor or thread behind.
    variants:
      - {name: brief, per: &objects [sub_buffer, image, sampler, program, callback], rounds: 1024}
      - {name: long, per: *objects, rounds: 100000, profile: full}

  - name: build-leak
    kind: leak
    about: A program that was built, launched and released must leave no memory, descriptor or thread behind.
    profile: full
    per: build
    # The heap grows over the first few dozen builds, and then may settle.
    rounds: 128
