#!/usr/bin/env bash
# One step of `git bisect run` over a compiler's history. docs/gating.md has the recipe.
#
#   bisect.sh 'BUILD COMMAND' LIT LIT_ARGUMENT...
#
# A commit is good if the tests pass and bad if one fails. It is passed over (125) if it does not
# build, if its compiler does not start, or if a test is skipped, since none of these is an answer.

set -uo pipefail
if (($# < 3)) || ! command -v "$2" >/dev/null; then
  echo "usage: bisect.sh 'BUILD COMMAND' LIT LIT_ARGUMENT..." >&2
  exit 128 # Ends the bisection.
fi
bash -c "$1" || exit 125
shift

# Strict, or a known fault would count as a pass in the versions that are listed as having it.
output=$("$@" -Dstrict=1 2>&1)
status=$?
echo "$output"
((status == 1)) && exit 1
((status == 0)) && ! grep -q '^Skipped (' <<<"$output" && exit 0
exit 125
