#!/usr/bin/env bash
# Installs what atomcheck needs on Debian 12, and does nothing where it is already there.
#
#   setup.sh [--deps DIR] [PART...]
#
#   vendor         HIP headers, a CUDA toolkit and NVIDIA's disassembler, unless the machine has
#                  its own (the default)
#   build          LLVM 22, Clang 22, CMake, Ninja and GoogleTest
#   lint           the formatters and linters
#   sanitizers     Clang's sanitizer and fuzzer runtimes
#   browser        Chromium and Node.js, which drive the HTML report in a slow test
#   hip-5.2.3      those headers, whose atomicInc no longer links
#   clang-N        Debian's Clang N
#   clang-X.Y.Z    conda-forge's Clang X.Y.Z
#
# Debian's packages are installed system-wide, as root or through sudo. All else is unpacked under
# DIR, by default the deps folder beside this script's folder. Without micromamba, what only
# conda-forge has is named and left out.

set -Eeuo pipefail
trap 'die "set-up failed; see above"' ERR
exec >&2

say() { echo "setup: $*"; }
die() {
  echo "error: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "there is no sudo; run this as root: $*"
  fi
}

update_apt() { as_root apt-get -qq update; }

debian() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null || true) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing Debian's ${missing[*]}"
  update_apt
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null ||
    die "apt could not install those. Debian 12 has LLVM 22 in bookworm-security; is it enabled?"
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands the variable.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p
}

# unpack NAME RELEASE PACKAGE...: unpacks packages of any Debian release into store/NAME. The
# package lists are private, so the machine's own apt never learns of that release.
unpack() {
  local into=$deps/store/$1 release=$2 mirror deb
  shift 2
  say "unpacking $* of Debian $release into $into"
  [[ $(debian_mirror) ]] || update_apt
  mirror=$(debian_mirror)
  [[ $mirror ]] || die "apt has no Debian mirror here; set ROCM_PATH to a ROCm installation"
  rm -rf "$into"
  mkdir -p "$into/apt/lists/partial"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" \
    >"$into/apt/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$into/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$into/apt/lists" -o Dir::State::Status=/dev/null
    -o "Dir::Cache=$into/apt" -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$into/apt" && "${apt[@]}" download "$@")
  for deb in "$into"/apt/*.deb; do
    dpkg -x "$deb" "$into"
  done
  rm -rf "$into/apt"
}

has_conda() {
  command -v micromamba >/dev/null && return
  say "leaving out $1: it comes from conda-forge, and micromamba is not on PATH"
  return 1
}

conda() {
  local into=$deps/store/$1 log
  shift
  say "installing conda-forge's $* into $into"
  rm -rf "$into"
  # Its --quiet would hide the cause of a failure too.
  log=$(micromamba create -y -p "$into" --override-channels -c conda-forge "$@" 2>&1) ||
    die "micromamba failed:"$'\n'"$(tail -n 15 <<<"$log")"
}

# Everything is fetched into store/ and linked into place last, so a broken-off run is done again.
publish() { ln -sfnr "$deps/store/$1" "$deps/$2"; }

# conda_programs NAME 'PROGRAM...' PACKAGE...: links those programs into bin/.
conda_programs() {
  local name=$1 programs program
  read -ra programs <<<"$2"
  shift 2
  [[ ! -x $deps/bin/${programs[-1]} ]] && has_conda "${programs[*]}" || return 0
  conda "$name" "$@"
  for program in "${programs[@]}"; do
    publish "$name/bin/$program" "bin/$program"
  done
}

any_holds() {
  local marker=$1 folder
  shift
  for folder; do
    [[ $folder && -e $folder/$marker ]] && return
  done
  return 1
}

rocm() {
  any_holds include/hip/hip_runtime.h "${ROCM_PATH-}" "${HIP_PATH-}" /opt/rocm "$deps/rocm" &&
    return
  if command -v micromamba >/dev/null; then
    # Every Clang from 19 on reads these device libraries; Debian's need Clang 21.
    unpack rocm forky libamdhip64-dev
    conda rocm-device-libs rocm-device-libs=6.4.3
    publish rocm-device-libs/lib/amdgcn store/rocm/usr/amdgcn
  else
    unpack rocm forky libamdhip64-dev rocm-device-libs-21
    publish rocm/usr/lib/llvm-21/lib/clang/21/amdgcn store/rocm/usr/amdgcn
  fi
  publish rocm/usr rocm
}

cuda() {
  local ptxas
  ptxas=$(readlink -f "$(command -v ptxas)" || true)
  local toolkits=("${CUDA_PATH-}" "${CUDA_HOME-}" "${ptxas%/bin/ptxas}" /usr/local/cuda
    "$deps/cuda")
  if ! any_holds include/cuda_runtime.h "${toolkits[@]}" && has_conda "a CUDA toolkit"; then
    # Clang's CUDA wrapper includes a cuRAND header.
    conda cuda cuda-version=13.0 cuda-nvcc-tools cuda-nvvm-impl cuda-cudart-dev cuda-cccl \
      cuda-nvcc-dev_linux-64 libcurand-dev
    mkdir -p "$deps/store/cuda/toolkit"
    publish cuda/bin store/cuda/toolkit/bin
    publish cuda/nvvm store/cuda/toolkit/nvvm
    publish cuda/targets store/cuda/toolkit/targets
    publish cuda/targets/x86_64-linux/include store/cuda/toolkit/include
    publish cuda/targets/x86_64-linux/lib store/cuda/toolkit/lib64
    publish cuda/toolkit cuda
  fi
  command -v nvdisasm >/dev/null || any_holds bin/nvdisasm "${toolkits[@]}" ||
    conda_programs cuda-tools 'cuobjdump nvdisasm' cuda-{cuobjdump,nvdisasm}=13.0.85
}

part() {
  case $1 in
  vendor)
    rocm
    cuda
    ;;
  build)
    # g++ is nvcc's host compiler; clang-tools has the bundler that a HIP compile runs.
    debian ca-certificates git cmake make ninja-build g++ python3-psutil libg{test,mock}-dev \
      {zlib1g,libzstd,liblz4}-dev {clang,clang-tools,lld}-22 llvm-22-{dev,tools} \
      libclang-{22,cpp22}-dev
    ;;
  lint)
    debian clang-{format,tidy}-22 shellcheck
    conda_programs lint 'ruff mypy actionlint' ruff=0.16.9 mypy=2.3.0 actionlint=1.7.12
    ;;
  sanitizers) debian libclang-rt-22-dev ;;
  browser) debian chromium nodejs ;;
  hip-5.2.3)
    [[ -e $deps/rocm-5.2.3 ]] && return
    unpack rocm-5.2.3 bookworm libamdhip64-dev rocm-device-libs
    publish rocm-5.2.3/usr/lib/x86_64-linux-gnu/amdgcn store/rocm-5.2.3/usr/amdgcn
    publish rocm-5.2.3/usr rocm-5.2.3
    ;;
  clang-*.*.*)
    [[ ! -e $deps/$1 ]] && has_conda "$1" || return 0
    conda "$1" "clangxx=${1#clang-}"
    publish "$1" "$1"
    ;;
  clang-[0-9][0-9]) debian "$1" {clang-tools,lld}-"${1#clang-}" ;;
  *) die "unknown part '$1'; the top of $0 lists them" ;;
  esac
}

deps=$(dirname "$(readlink -f "$0")")/../deps
if [[ ${1-} == --deps ]]; then
  deps=${2:?--deps needs a folder}
  shift 2
fi
command -v apt-get >/dev/null ||
  die "this script needs Debian's apt; elsewhere install LLVM 22 and Clang, and use plain CMake"
mkdir -p "$deps/bin"
deps=$(readlink -f "$deps")
for name in "${@:-vendor}"; do
  part "$name"
done
