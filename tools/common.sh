# shellcheck shell=bash
# What the scripts in tools/ share. They source it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# need PACKAGE... installs those that are missing, on Debian and its relatives.
need() {
  has apt-get || return 0
  local package missing=()
  for package; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600
    -o Acquire::Retries=3)
  if ((EUID != 0)); then
    has sudo || fail "install these packages as root, then try again: ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source of the user's should not stop us.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends --no-remove "${missing[@]}" >/dev/null ||
    fail "could not install ${missing[*]}"
}

# What the program is built from.
need_program_packages() {
  # Debian has three packages of these headers. Any will do, and installing one removes the others.
  local curl=(libcurl4-openssl-dev)
  compgen -G '/usr/include/*/curl/curlver.h' >/dev/null && curl=()
  need g++ cmake ninja-build libsdl2-dev libstb-dev libcli11-dev libgif-dev libfmt-dev \
    libpugixml-dev nlohmann-json3-dev "${curl[@]}" "$@"
}

# The same, and what the libretro core and the tests are built from.
need_build_packages() {
  need_program_packages retroarch-dev python3 doctest-dev librapidcheck-dev libbenchmark-dev
}

# What the web pages are built with.
need_web_packages() {
  need emscripten
  has npm || need npm
}

# need_conda NAME PACKAGE... installs programs from conda-forge into build/conda/NAME, and puts them
# on the PATH.
need_conda() {
  local folder=$root/build/conda/$1
  shift
  if [[ ! -d $folder/bin ]]; then
    has micromamba || fail "install micromamba, which will fetch $*"
    micromamba create -qy -p "$folder" -c conda-forge "$@" >&2
  fi
  PATH=$folder/bin:$PATH
}

# need_npm FOLDER installs the packages of a folder's lock file, unless that has been done.
need_npm() {
  has npm || need npm
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --silent --no-audit --no-fund --no-update-notifier --ignore-scripts
}

# With the sanitizers, libFuzzer and the program that names the frames in their reports.
need_clang() { need clang libclang-rt-dev llvm; }

# configure PRESET [OPTION...]
configure() {
  local preset=$1
  shift
  if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >/dev/null
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  (cd "$root" && cmake --build --preset "$preset" --parallel "$jobs" --target "${@:-all}")
}

# run_tests PRESET [OPTION...] runs the quick tests of a build other than the release.
run_tests() {
  # GCC 12's sanitizers can crash at start-up under the address randomisation of recent kernels.
  local fixed=(setarch --addr-no-randomize)
  "${fixed[@]}" true 2>/dev/null || fixed=(env)
  "${fixed[@]}" ctest --test-dir "$root/build/$1" --parallel "$jobs" --label-exclude full \
    --output-on-failure --no-tests=error --timeout 900 "${@:2}"
}

# emulated PRESET MACHINE prints the path of a script that runs a cross-built program under qemu.
emulated() {
  local script=$root/build/$1/emulated
  printf '#!/bin/bash\nexec qemu-%s -L /usr/%s-linux-gnu %q "$@"\n' "$2" "$1" "$root/build/$1/cantrip" >"$script"
  chmod +x "$script"
  echo "$script"
}

# The recorded cases are not part of the repository.
scorer=$root/../shared/conformance/score

# A stage that has nothing to run exits with this status, so that it is not reported as passed.
# shellcheck disable=SC2034
skipped=77

# score PROGRAM [SUITE...] runs the recorded cases: those of the suites named, or all.
score() {
  if [[ ! -f $scorer ]]; then
    echo "Skipped the recorded cases: there is no $scorer"
    return
  fi
  # These expect a cart to run on where PICO-8 stops it; docs/compatibility.md has the evidence.
  python3 "$scorer" "$@" -v \
    --except=boot/{bikibird/declare/declare_cart.p8,tobiasvl/lasertank.p8} \
    --except=replay/{marcduiker/{dapr-v1.1.p8.png,remorseful_oviraptor.p8},sparr/brokeout.p8}
  # The scorer leaves this suite out unless it is named.
  (($# > 1)) || python3 "$scorer" "$1" faults -v
}
