#!/usr/bin/env bash
# Sets up and builds atomcheck, then runs it.
#
#   ./run.sh            verifies the default compiler and prints what each atomic becomes
#   ./run.sh ARGS...    runs build/bin/atomcheck ARGS...

set -uo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "$(readlink -f "$0")")/scripts/build.sh"

set_up build vendor
if ! configure "$build" || ! compile "$build" atomcheck atomcheck-runner; then
  echo "error: the build failed; see above" >&2
  exit 2
fi
(($#)) && exec "$build/bin/atomcheck" "$@"

"$build/bin/llvm-lit" -sv "$build/test/CodeGenHIP" "$build/test/CodeGenCUDA"
verified=$?
echo
"$build/bin/atomcheck" matrix --quick
tabled=$?
exit $((verified > tabled ? verified : tabled))
