# Runs the default profile on PoCL in four shards, against the known failures in ci/baselines.
# Copy it to .github/workflows/. To test your own driver, build it first and add --icd.
name: clconform

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    # A baseline is for one version of a driver, so the image must not drift.
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      POCL_MEMORY_LIMIT: "2"
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - name: Install what the checkout needs
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Run one shard
        run: ci/run.sh --all-devices --baseline ci/baselines --shard "$SHARD/$SHARDS" --out "shards/$SHARD"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards/${{ matrix.shard }}/results.jsonl
          overwrite: true

  # The job to require: it fails on an unexpected result, and on a shard that is missing or unfinished.
  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - name: Install what the checkout needs
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        run: ci/run.sh report shards/* --out clconform-out
      - name: Upload JUnit, the HTML report and the reproducers
        uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: clconform-report
          path: clconform-out
          overwrite: true
