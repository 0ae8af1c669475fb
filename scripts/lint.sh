# shellcheck shell=bash
# Sourced by test.sh: each formatter and linter, over the files that git does not ignore.

files() { git ls-files --cached --others --exclude-standard -z -- "$@"; }

# FileCheck inputs keep their layout.
lint_clang-format-22() {
  {
    files '*.cpp' '*.h' '*.hip' '*.cu' ':!test'
    files 'test/*.h'
  } | xargs -0 clang-format-22 --dry-run -Werror
}

# tidy_header LANGUAGE TARGET SDK FLAG...: atomics.h is device code, so no build compiles it. Clang
# finds the machine's own SDK by itself.
# shellcheck disable=SC2154 # scripts/build.sh sets build.
tidy_header() {
  local flags=(-x "$1" --cuda-device-only "--offload-arch=$2" -std=c++17 -Iinclude "${@:4}")
  [[ -e $build/deps/$3 ]] && flags+=("--$3-path=$build/deps/$3")
  clang-tidy-22 --quiet --header-filter=include/atomcheck test/Header/flags.cu -- "${flags[@]}"
}

lint_clang-tidy-22() {
  if [[ -e $build/deps/cuda || -e /usr/local/cuda ]] || command -v ptxas >/dev/null; then
    tidy_header cuda sm_90 cuda -Wno-unknown-cuda-version || return
  else
    skip "lint: clang-tidy on atomics.h as CUDA, for want of a toolkit"
  fi
  tidy_header hip gfx942 rocm -include share/atomcheck/compat/hip.h &&
    run-clang-tidy-22 -p "$build" -quiet -hide-progress -j "$(nproc)"
}

lint_ruff() { ruff check --quiet && ruff format --quiet --diff; }

# lit's configuration files are not modules, and scripts may share a name, so each is checked alone.
lint_mypy() {
  mypy --no-error-summary test/Support/atomcheck_lit &&
    files '*.py' ':!test/Support/atomcheck_lit' | xargs -0 -n1 mypy --no-error-summary
}

lint_shellcheck() {
  git grep --untracked -lzE '^(#!/.*\b(ba)?sh|# shellcheck shell=bash)$' -- ':!*.md' ':!*.test' |
    xargs -0 shellcheck --external-sources
}

lint_actionlint() { files '*/workflows/*.yml' | xargs -0 actionlint; }
