#!/usr/bin/env bash
# Usage: first_world_test.sh BUILD_DIR [TEST_DATA]. Follows docs/first-world.md on a private prefix.
# CC and CFLAGS are those of the build.
# shellcheck source=tests/package/manual.sh
source "$(dirname "$0")/manual.sh"

cmake --install "$1" --prefix "$work/prefix" >out
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name biomeblend-io.pc)")
export PKG_CONFIG_PATH PATH=$work/prefix/bin:$PATH
program=$work/prefix/bin/biomeblend
[ -e prefix/bin/biomeblend-viewer ] || biomeblend-viewer() { touch window.png; }
read -ra flags <<<"${CFLAGS:-}"
cc() { command "$CC" "${flags[@]}" -std=c99 -pedantic -Wall -Werror "$@"; }

for language in json sh text; do cut_blocks $language "$source_dir/docs/first-world.md"; done
mv ./*.json vale.json
cp "$source_dir/examples/walk.c" .
if [ -n "${2:-}" ]; then
  ln -s "$2/textures" textures
else
  biomeblend maps desert --size 64 --only tint -o textures
  mv textures/tint.png textures/Ground054_1K-JPG_Color.jpg
fi

echo "The commands after the installation work as typed, without a warning or a hint"
blocks=(./*.sh)
# shellcheck source=/dev/null
for block in "${blocks[@]:1}"; do source "$block"; done >said
biomeblend check --strict vale.json >out
if grep hint: said; then false; fi
diff ./*.text <(tail -n "$(cat ./*.text | wc -l)" said)

echo "The exports have the file's seed, its road and its rivers"
grep -qE "rivers: [1-9]" said
for file in window.png maps/{water.png,mask_*_road_stone_1.png,mask_*_river-bed_*} chunks/chunk_x1_y1.glb; do [ -e "$file" ]; done
grep -q '"seed": "6"' maps/manifest.json
grep -qa Ground054 vale.ktx2
