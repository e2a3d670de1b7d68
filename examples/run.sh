#!/usr/bin/env bash
# Installs what is missing, builds the viewer and the biomeblend command into ./build/bin, and opens the viewer.
# Without a display it writes a screenshot instead. Arguments go to the viewer.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/.ci/require-packages" build-essential cmake pkg-config libstb-dev libjson-c-dev libpng-dev libisal-dev \
  libcglm-dev libglfw3-dev libegl-dev libegl-mesa0 libgl1-mesa-dri

cmake -S "$root" -B "$root/build" -DBIOMEBLEND_EXAMPLES=ON -DBIOMEBLEND_IO=ON -DBIOMEBLEND_GL=ON
cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target biomeblend-viewer biomeblend-cli
viewer=$root/build/bin/biomeblend-viewer

case " $* " in *" --screenshot "* | *" --help "* | *" -h "*) exec "$viewer" "$@" ;; esac
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then exec "$viewer" "$@"; fi
"$viewer" --quality high "$@" --screenshot "$root/build/screenshot.png"
echo "There is no display, so the viewer wrote $root/build/screenshot.png"
