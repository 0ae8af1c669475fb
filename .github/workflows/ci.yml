name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.stages }} (${{ matrix.shard }}/${{ matrix.shards }})
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stages: [clang-22, clang-23.1.3]
        shards: [2]
        shard: [1, 2]
        include:
          - { stages: lint, shards: 1, shard: 1 }
          - { stages: unit tools, shards: 1, shard: 1 }
    env:
      # lit reads these two itself.
      LIT_NUM_SHARDS: ${{ matrix.shards }}
      LIT_RUN_SHARD: ${{ matrix.shard }}
      STAGES: ${{ matrix.stages }}
    steps: &steps
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - shell: bash
        run: |
          read -ra stages <<<"$STAGES"
          bash .ci/run "${stages[@]}"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: junit-${{ github.job }}-${{ strategy.job-index }}
          path: build/reports/*.xml
          if-no-files-found: ignore

  weekly:
    if: ${{ github.event_name == 'schedule' }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    env:
      STAGES: --all
    steps: *steps
