#!/usr/bin/env bash
# Draws the pictures in docs/images. Needs ./build from tests/run.sh.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/require-packages imagemagick
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build/bin/biomeblend maps continent --seed 42 --first -1024,-1024 --size 2049 --step 4 --only preview -o "$work/maps"
convert "$work/maps/preview.png" -resize 800x800 -quality 85 docs/images/maps-preview.jpg

build/bin/example-textures docs/images/textures.jpg

build/bin/biomeblend-viewer blocks --voxels --caves --distance 45 --pitch 17 --yaw 10 --quality high \
  --size 1200x560 --screenshot "$work/voxels.png"
convert "$work/voxels.png" -quality 82 docs/images/voxels.jpg
