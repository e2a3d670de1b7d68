#!/usr/bin/env bash
# Draws the pictures in docs/images. Needs ./build from tests/run.sh.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/require-packages imagemagick
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

build/bin/biomeblend maps continent --seed 42 --first -1024,-1024 --size 2049 --step 4 --only preview -o "$work/maps"
convert "$work/maps/preview.png" -resize 800x800 -quality 85 docs/images/maps-preview.jpg

build/bin/example-noise | convert - -resize 1500x -quality 85 docs/images/noise.jpg
build/bin/example-textures docs/images/textures.jpg

build/bin/biomeblend-viewer blocks --voxels --caves --distance 45 --pitch 17 --yaw 10 --quality high \
  --size 1200x560 --screenshot "$work/voxels.png"
convert "$work/voxels.png" -quality 82 docs/images/voxels.jpg

# shot NAME OPTION...
shot() { build/bin/biomeblend-viewer --screenshot "$work/$1.png" --size 600x338 "${@:2}"; }

shot continent --size 1280x720 --quality high
shot viewer verdant-deep --size 1120x630 --quality high --distance 70 --pitch 16 --yaw 20 --panel
shot preset-0a grassland --distance 160 --pitch 18
shot preset-0b grassland --level 1 --distance 12 --pitch 24
shot preset-1a forest --distance 220 --pitch 18
shot preset-1b forest --level 3 --at 40,-25 --distance 14 --pitch 24
shot preset-2a desert --distance 160 --pitch 16 --yaw -10 --light evening
shot preset-2b desert --at 60,-110 --distance 14 --pitch 20 --yaw 0
shot preset-3a hollows --distance 200 --pitch 18
shot preset-3b hollows --distance 18 --pitch 22
shot preset-4a verdant-deep --distance 160 --pitch 18
shot preset-4b verdant-deep --at -12,14 --distance 18 --pitch 24
shot preset-5a --rivers off --at 0,0 --distance 900 --pitch 16 --yaw 10
shot preset-5b --rivers off --at 1070,-350 --distance 30 --pitch 18 --yaw 60
shot other-0 deep-sea --distance 120 --pitch 22
shot other-1 shallow-sea --distance 60 --pitch 22
shot other-2 beach --distance 60 --pitch 22
shot other-3 snowy-mountains --distance 700 --pitch 18
shot other-4 blocks --voxels --distance 60 --pitch 22
# The page's own file, less the photograph.
sed -n '/^{/,/^}/ { s|"sand", "path": "[^"]*"|"sand_1", "tint": [0.8, 0.65, 0.45]|; p; }' docs/first-world.md >"$work/vale.json"
shot first-world "$work/vale.json" --at 220,270 --distance 220 --pitch 24 --yaw -60 --quality high --size 1200x500
views=0
for view in weights materials biomes normals detail; do
  shot "view-$((++views))" --rivers off --quality low --at -1000,760 --distance 260 --pitch 22 --show "$view"
done
convert "$work/continent.png" -quality 86 docs/images/continent.jpg
convert "$work/viewer.png" -quality 86 docs/images/viewer.jpg
montage "$work"/preset-*.png -tile 4x -geometry 400x225+2+2 -quality 80 docs/images/presets.jpg
montage "$work"/other-*.png -tile 5x -geometry 320x180+2+2 -quality 82 docs/images/presets-other.jpg
convert "$work/first-world.png" -quality 84 docs/images/first-world.jpg
montage "$work"/view-*.png -tile 5x -geometry 320x180+2+2 -quality 82 docs/images/debug-views.jpg

build/bin/biomeblend water continent --seed 42 -o "$work/water"
convert "$work/water/map.png" -resize 800x800 -quality 85 docs/images/water-map.jpg
build/bin/biomeblend-viewer --at 1080,2020 --distance 400 --pitch 28 --yaw 0 --quality high --size 1200x460 \
  --screenshot "$work/above.png"
build/bin/biomeblend-viewer --at 1170,2120 --distance 40 --pitch 13 --yaw 20 --quality high --size 1200x400 \
  --screenshot "$work/bank.png"
convert "$work/above.png" "$work/bank.png" -append -quality 82 docs/images/rivers.jpg
