# shellcheck shell=bash
# Sourced by run.sh and test.sh: where the build lies, and how it is set up and made.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$(readlink -m "${ATOMCHECK_BUILD_DIR:-$root/build}")

set_up() { "$root/scripts/setup.sh" --deps "$build/deps" "$@" || exit 2; }

# configure DIR [OPTION...]: the first time only, so that a user's later choices are kept.
configure() {
  local dir=$1
  shift
  [[ -f $dir/build.ninja || -f $dir/Makefile ]] ||
    cmake -G Ninja -S "$root" -B "$dir" --log-level=WARNING --no-warn-unused-cli \
      -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
      -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DLLVM_DIR=/usr/lib/llvm-22/lib/cmake/llvm \
      -DATOMCHECK_WERROR=ON "$@" >&2
}

# compile DIR [TARGET...]: silent when there is nothing to do. Standard output is kept for reports.
compile() {
  local dir=$1
  shift
  cmake --build "$dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}" |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed/d' >&2
}
