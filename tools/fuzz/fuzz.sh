#!/usr/bin/env bash
# Builds one seed of each kind of input, then runs a fuzzer on them.
#
#   fuzz.sh FUZZER WORK_DIR [LIBFUZZER_FLAGS...]
#
# Needs Clang, LLVM's tools, ptxas, fatbinary and nvdisasm on PATH. What a run finds stays in
# WORK_DIR/found until the next one.
set -euo pipefail

here=$(dirname "$(readlink -f "$0")")
fuzzer=$(readlink -f "$1")
mkdir -p "$2/seeds" "$2/found"
cd "$2/seeds"
shift 2
rm -f -- * ../found/*

kernels=$here/../../test/Binary/Inputs/kernels.h
hip() { clang++ -x hip -O2 -nogpuinc -nogpulib --offload-arch=gfx90a "$kernels" "$@"; }
device=(--cuda-device-only --no-gpu-bundle-output)

cp "$here/report.json" .
hip "${device[@]}" -gline-tables-only -S -emit-llvm -o ir
hip "${device[@]}" -gline-tables-only -c -o linked
hip "${device[@]}" -gline-tables-only -S -Xclang -emit-obj -o unlinked
hip --cuda-device-only -c -o bundle
hip --cuda-device-only -c --offload-compress -o compressed
hip -c -o host
hip -c -fgpu-rdc --offload-new-driver -o rdc
llvm-objcopy --dump-section .llvm.offloading=offloading rdc
llvm-ar rc archive bundle compressed
{
  echo gfx90a
  llvm-objcopy -O binary --only-section=.text linked -
} >amd

clang++ -x cuda -O2 -nogpuinc -nogpulib --offload-arch=sm_90 --cuda-feature=+ptx80 \
  --cuda-device-only -Wno-unknown-cuda-version -gline-directives-only -S "$kernels" -o ptx
ptxas -arch=sm_90 -lineinfo ptx -o cubin
for mode in none speed size; do
  fatbinary --create="fat-$mode" --compress-all --compress-mode=$mode \
    --image3=kind=elf,sm=90,file=cubin --image3=kind=ptx,sm=90,file=ptx
done
llvm-objcopy --dump-section .text.retry=code cubin rdc
nvdisasm --no-dataflow --binary SM90 code | tr -s ' ' >sass
rm code rdc

# libLLVM is not instrumented, so it never unpoisons what its inline allocators poison in our code.
ASAN_OPTIONS=allow_user_poisoning=0 exec "$fuzzer" -timeout=20 -artifact_prefix=../ \
  -print_final_stats=1 "$@" ../found .
