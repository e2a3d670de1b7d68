#!/usr/bin/env bash
# Installs what is missing, builds into ./build and draws each built-in preset.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/require-packages build-essential cmake libstb-dev

cmake -S . -B build -DBIOMEBLEND_EXAMPLES=ON
cmake --build build --parallel "$(getconf _NPROCESSORS_ONLN)" --target example-presets
mkdir -p build/pictures
build/bin/example-presets build/pictures
