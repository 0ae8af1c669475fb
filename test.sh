#!/usr/bin/env bash
# Sets up and builds atomcheck, then runs its tests and linters.
#
#   ./test.sh [--all] [STAGE...]
#
#   lint           formatters and linters
#   unit           the unit tests
#   tools          the lit folders that run once, with Clang 22
#   clang-VERSION  the lit folders that judge a compiler: clang-22 and clang-23.1.3 by default
#   sanitizers     the unit tests, the lit folders that run the tools, and the fuzzers, under ASan
#                  and UBSan
#
# With no stage, all but sanitizers run. --all adds that, Clang 19 to 21, and the tests marked slow
# (nvcc and most injected faults among them). Where CI is set, a skip fails unless it is for want of
# a GPU or of --all. JUnit reports go to build/reports.

# shellcheck disable=SC2317 # Stages and linters are called by name.
set -uo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$(readlink -f "$0")")/scripts/build.sh"
# shellcheck source=scripts/lint.sh
source "$root/scripts/lint.sh"
cd "$root" || exit 2

per_compiler=(CodeGenHIP CodeGenCUDA Matrix Runtime Header)
reports=$build/reports
lit_options=(-v --order=lexical --timeout=900 -Daudit=1 ${CI:+-Dcomplete=1})
passed=0 failed=() skipped=()

check() {
  local name=$1
  shift
  if "$@"; then ((++passed)); else
    failed+=("$name")
    return 1
  fi
}

skip() { if [[ ${CI-} ]]; then failed+=("$1 (CI skips nothing)"); else skipped+=("$1"); fi; }

# tally NAME PASSED FAILED SKIPPED COMMAND...: runs a test runner and counts its lines that match
# each pattern, whose second group is the test. A runner that fails and names none is one failure.
tally() {
  local name=$1 pass=$2 fail=$3 skip=$4 log=$reports/$1.log before=${#failed[@]} status
  shift 4
  "$@" 2>&1 | tee "$log"
  status=$?
  ((passed += $(grep -cE "$pass" "$log")))
  mapfile -tO "$before" failed < <(sed -nE "s/$fail.*/$name: \2/p" "$log")
  mapfile -tO "${#skipped[@]}" skipped < <(sed -nE "s/$skip.*/$name: \2/p" "$log")
  ((status == 0 || ${#failed[@]} > before)) || failed+=("$name (exit status $status)")
}

# run_lit NAME BUILD CLANG FOLDER...
run_lit() {
  local name=$1 dir=$2 clang=$3 test=': atomcheck :: (.*) \([0-9]+ of [0-9]+\)$'
  shift 3
  tally "$name" "^(PASS|XFAIL)$test" "^(FAIL|TIMEOUT|UNRESOLVED)$test" "^(UNSUPPORTED)$test" \
    "$dir/bin/llvm-lit" "${lit_options[@]}" "-Dclang=$clang" "-Doutput=$dir/test/Output/$name" \
    --xunit-xml-output "$reports/$name.xml" "${@/#/$dir/test/}"
}

run_unit() {
  tally "$1" '^\[ +OK \]' '^\[ +(FAILED) +\] ([^ ,]+).* ms\)' '^\[ +(SKIPPED) \] ([^ ,]+).* ms\)' \
    "$2/bin/atomcheck-unittests" "--gtest_output=xml:$reports/$1.xml"
}

stage_lint() {
  local tool
  set_up lint
  for tool in clang-format-22 ruff mypy shellcheck actionlint clang-tidy-22; do
    echo "$tool"
    if PATH=$build/deps/bin:$PATH command -v "$tool" >/dev/null; then
      PATH=$build/deps/bin:$PATH check "lint: $tool" "lint_$tool"
    else
      skip "lint: $tool, which is not installed"
    fi
  done
}

stage_unit() { run_unit unit "$build"; }

stage_tools() {
  local folder folders=()
  for folder in test/*/; do
    folder=$(basename "$folder")
    [[ " Inputs Support __pycache__ ${per_compiler[*]} " == *" $folder "* ]] || folders+=("$folder")
  done
  set_up clang-19 clang-23.1.3 hip-5.2.3 ${all:+browser}
  run_lit tools "$build" clang++-22 "${folders[@]}"
}

stage_clang() {
  local clang=clang++-${1#clang-}
  [[ $1 == *.* ]] && clang=$build/deps/$1/bin/clang++
  set_up "$1"
  if command -v "$clang" >/dev/null; then
    run_lit "$1" "$build" "$clang" "${per_compiler[@]}"
  else
    skip "$1, which is not installed"
  fi
}

stage_sanitizers() {
  local dir=$build/sanitizers ctest='.*Test +#([0-9]+): ([^ ]+) \.*'
  local sanitize='-fsanitize=address,undefined -fno-sanitize-recover=all'
  # libLLVM is not instrumented, so it never unpoisons what its inline allocators poison here.
  local -x ASAN_OPTIONS=allow_user_poisoning=0
  set_up sanitizers
  mkdir -p "$dir" && ln -sfn ../deps "$dir/deps"
  configure "$dir" -DCMAKE_BUILD_TYPE=Debug -DATOMCHECK_FUZZERS=ON \
    "-DCMAKE_CXX_FLAGS_DEBUG=-gline-tables-only $sanitize"
  check "sanitizers: build" compile "$dir" || return
  run_unit sanitizers-unit "$dir"
  run_lit sanitizers-tools "$dir" clang++-22 Tools Binary Html Runtime Matrix
  if compgen -G "$dir/bin/atomcheck-fuzz-*" >/dev/null; then
    tally fuzz "$ctest +Passed" "$ctest\*\*\*[^S]" "$ctest\*\*\*Skipped" \
      ctest --test-dir "$dir" -L fuzz --output-on-failure --no-tests=error
  fi
}

stages=() all=
everything=(unit tools clang-22 clang-23.1.3 lint)
for word; do
  case $word in
  --all)
    everything+=(clang-19 clang-20.1.8 clang-21.1.8 sanitizers)
    lit_options+=(-Dslow=1)
    all=1
    ;;
  lint | unit | tools | sanitizers | clang-[0-9]*) stages+=("$word") ;;
  -h | --help) exec sed -n '2,/^$/s/^# \?//p' test.sh ;;
  *)
    echo "error: unknown stage '$word'; see ./test.sh --help" >&2
    exit 2
    ;;
  esac
done
((${#stages[@]})) || stages=("${everything[@]}")

set_up build vendor
mkdir -p "$reports"
# The linters need only the compilation database, and the sanitizers have a build of their own.
if check configure configure "$build" &&
  { [[ ${stages[*]} =~ ^(lint|sanitizers)$ ]] || check build compile "$build"; }; then
  for stage in "${stages[@]}"; do
    echo "== $stage"
    started=$SECONDS
    "stage_${stage%%-*}" "$stage"
    echo "== $stage took $((SECONDS - started)) s"
  done
fi

((${#skipped[@]})) && printf 'skipped  %s\n' "${skipped[@]}"
((${#failed[@]})) && printf 'FAILED   %s\n' "${failed[@]}"
echo "$passed passed, ${#failed[@]} failed, ${#skipped[@]} skipped"
((${#failed[@]} == 0))
