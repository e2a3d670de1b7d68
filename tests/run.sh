#!/usr/bin/env bash
# Installs what is missing, builds into ./build and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
  build-essential cmake pkg-config
  libcmocka-dev libstb-dev
  libjson-c-dev libpng-dev libisal-dev locales
  libcglm-dev libglfw3-dev libegl-dev libgl-dev libegl-mesa0 libgl1-mesa-dri
)
.ci/require-packages "${packages[@]}"

jobs=$(getconf _NPROCESSORS_ONLN)
cmake -S . -B build -DBIOMEBLEND_TESTS=ON -DBIOMEBLEND_EXAMPLES=ON "$@"
cmake --build build --parallel "$jobs"
ctest --test-dir build --parallel "$jobs" --output-on-failure --no-tests=error
