# shellcheck shell=bash
# Sourced by each step, after it has listed its Debian packages in the array `packages`.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck disable=SC2154
.ci/require-packages "${packages[@]}" ninja-build
export CMAKE_GENERATOR=Ninja
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL

checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

# Shows a command's output only if it fails. The output stays in $work/log.
quietly() { "$@" >"$work/log" 2>&1 || fail "$(cat "$work/log")"; }

# build SOURCE_FOLDER BUILD_FOLDER [CMAKE_OPTION...]
build() {
  quietly cmake -S "$1" -B "$2" "${@:3}"
  quietly cmake --build "$2"
}

# Brings ./build, which tests/run.sh configures, up to date.
refresh_build() {
  [ -e "$checkout/build/CMakeCache.txt" ] || fail "$0 needs ./build: run tests/run.sh first"
  quietly flock "$checkout/build" cmake --build "$checkout/build"
}

# Calls the function check_NAME for each name given, or else every such function.
run_checks() {
  local name names=("$@")
  [ $# -gt 0 ] || mapfile -t names < <(sed -n 's/^check_\(.*\)() {.*/\1/p' "$checkout/.ci/${0##*/}")
  for name in "${names[@]}"; do
    echo "-- $name ($SECONDS s in)"
    "check_$name"
  done
}
