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

lint_clang-tidy-22() {
  # shellcheck disable=SC2154 # scripts/build.sh sets build.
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
