#!/usr/bin/env bash
# Usage: water_test.sh PROGRAM. Uses `biomeblend water` as a person would.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

echo "A world"
says "stagnation        0" water continent --seed 42 --first 100,300 --size 300 -o world
for file in filled.png carved.png map.png rivers.json water.bbwater; do [ -s "world/$file" ]; done
grep -q '"end": "sea"' world/rivers.json
if cmp -s world/filled.png world/carved.png; then exit 1; fi
says "boxed_in          0" water continent --size 40 --sea-level 1000 --erode 2 -o drowned
grep -qF '"rivers": []' drowned/rivers.json

echo "One heightmap as PNG and as RAW"
biomeblend maps forest --size 129x97 --step 4 --only height,raw -o maps >out
cp maps/height.png Hills.PNG
cp maps/height.r* hills.raw
options=(--cell-size 4 --height-scale 0.001 --sea-level 18)
says "height = 0 + 0.001 * value" water Hills.PNG "${options[@]}" -o png
biomeblend water hills.raw --size 129x97 "${options[@]}" -o raw >out
diff -r png raw
grep -q '"points"' png/rivers.json

echo "Filling what is filled changes nothing"
biomeblend water png/filled.png "${options[@]}" -o again >out
cmp png/filled.png again/filled.png

echo "Flat and thin heightmaps"
head -c 800 /dev/zero >flat.raw
says "edge              0" water flat.raw -o flat
grep -qF '"size": [20, 20]' flat/rivers.json
says "edge              0" water flat.raw --size 1x400 -o thin

echo "Mistakes"
fails 1 "give its size" water hills.raw -o bad
fails 1 "do not match a size of 100 x 100" water hills.raw --size 100 -o bad
head -c 400 /dev/zero >either.raw
fails 1 "20 x 20 bytes or 10 x 10 floats" water either.raw -o bad
head -c 400 /dev/zero | tr '\0' '\377' >nan.r32
fails 1 "cell (0, 0) is NaN" water nan.r32 -o bad
fails 1 "must be grey" water world/map.png -o bad
fails 1 "missing.png" water missing.png -o bad
fails 1 "must be at most 16384 a side" water continent --size 100000 -o bad
fails 1 "--sea-level needs a world" water forest --sea-level 3 -o bad
fails 2 "--cell-size is" water Hills.PNG --cell-size 0 -o bad
fails 2 "--size is not for a PNG" water Hills.PNG --size 9 -o bad
fails 2 "only for a heightmap" water continent --height-scale 2 -o bad
[ ! -e bad ]
