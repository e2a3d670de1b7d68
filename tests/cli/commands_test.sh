#!/usr/bin/env bash
# Usage: commands_test.sh PROGRAM. Uses the biomeblend command as a person would.
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

echo "Help and version"
says "biomeblend maps continent" --help
says "(generator " --version
for command in presets show check maps mesh bake schema; do says "  biomeblend $command" "$command" --help; done

echo "Mistakes in the arguments"
fails 2 "a command is needed"
fails 2 'no command "map"; did you mean "maps"?' map
fails 2 "known: presets, show" export
fails 2 "biomeblend-viewer" view continent
fails 2 "did you mean --first?" maps grassland -o m --at 1,2
fails 2 "did you mean --size?" maps grassland -o m -size 9
fails 2 "writes a .glb file, not .obj" mesh grassland -o m.OBJ
fails 2 "writes a .ktx2 file, not .json" bake grassland -o m.json
fails 2 "must be a folder" maps grassland -o m.png
fails 2 "must be a folder" mesh grassland --tile 9 -o m.glb
fails 2 "at most 65536 in all" mesh grassland --size 9999 --tile 9 -o m
fails 1 'did you mean "grassland"?' show Grassland
fails 1 "too large for --rivers" maps grassland --size 99999 --rivers -o m
fails 2 "needs SOURCE" show
fails 2 "needs --output DIR" maps grassland
fails 2 "no option --sed; did you mean --seed?" maps grassland -o m --sed 1
fails 2 "--seed needs a value" maps grassland -o m --seed --size 9
fails 2 "given twice" maps grassland -o m --size 9 --size 9
for size in 1 -5 9.5 1,025 9x abc; do fails 2 "--size is" maps grassland -o m --size "$size"; done
for step in 0 nan 0,5; do fails 2 "--step is" maps grassland -o m --step "$step"; done
for first in 5 1.5,2 1,025; do fails 2 "--first is" maps grassland -o m --first "$first"; done
fails 2 "64 bits" maps grassland -o m --seed 18446744073709551616
fails 2 "at most 16385" check continent --size 1000000
fails 2 "power of two" bake grassland -o b --size 100
fails 1 "biomeblend presets" maps grasland -o m
fails 1 "moat" maps grassland -o m --zone moat --only raw
[ ! -e m ]

echo "A saved copy of every preset is the preset"
for id in $(biomeblend presets | awk '$2 != "zone" { print $1 }'); do
  biomeblend show "$id" >"$id.json"
  biomeblend show "$id.json" | cmp - "$id.json"
  biomeblend check --strict --size 65 --step 64 "$id.json" >out
  biomeblend mesh "$id" --seed 9 --size 17 --step 50 -o preset.glb
  biomeblend mesh "$id.json" --seed=9 --size=17 --step=50 -o copy.glb
  cmp preset.glb copy.glb
done
biomeblend mesh grassland --seed 0x8000000000000009 --size 17 --step 50 -o copy.glb
biomeblend mesh grassland --seed 9 --size 17 --step 50 -o preset.glb
if cmp -s preset.glb copy.glb; then false; fi

echo "Blocks"
fails 2 "--caves needs --voxels" mesh blocks --caves -o greedy.glb
fails 2 "greedy or naive" mesh blocks --voxels --mesher fast -o greedy.glb
fails 2 "--tile-size needs --atlas" mesh blocks --voxels --tile-size 8 -o greedy.glb
fails 1 "none.png" mesh blocks --voxels --atlas none.png -o greedy.glb
fails 1 '"gras"' mesh blocks --voxels --tiles gras=1 -o greedy.glb
fails 1 "8192" mesh blocks --voxels --size 9000 -o greedy.glb
test ! -e greedy.glb
biomeblend mesh blocks --voxels --size 40 -o greedy.glb
biomeblend mesh blocks --voxels --size 40 --mesher naive -o naive.glb
test "$(wc -c <greedy.glb)" -lt "$(wc -c <naive.glb)"
grep -qaF '"name": "grass"' greedy.glb

echo "The shipped schema is current. To renew it: biomeblend schema -o docs/biomeblend.schema.json"
biomeblend schema | cmp - "$source_dir/docs/biomeblend.schema.json"

echo "check"
says "grass_2" check grassland
sed 's/"coverage": [-0-9.]*/"coverage": 0.8/' grassland.json >mud.json
says "valid" check mud.json
grep -q "warning: mud.json: .*muddy" err
fails 1 "muddy" check --strict mud.json
sed 's/"coverage"/"covrage"/' grassland.json >bad.json
fails 1 'bad.json: layers[0] has an unknown key "covrage"; did you mean "coverage"?' check bad.json desert
grep -q "desert: valid" out
cp mud.json swamp.json
fails 1 "did you mean swamp.json?" check swamp
says "strongest after rules" check snowy-mountains
if grep hint: out; then false; fi

echo "Settings that are valid but seldom meant get a hint, which fails nothing"
cat >odd.json <<'JSON'
{"world": {"id": "odd", "hasSea": true, "seaLevel": 99,
           "biomes": [{"biomeId": "flat", "maxMoisture": 0}, {"biomeId": "rough", "minMoisture": 0}]},
 "biomes": [
   {"id": "flat", "layers": [{"textureId": "grass_1", "coverage": 0.7}, {"textureId": "dirt_1"}, {"textureId": "moss_1"},
                             {"textureId": "rock_1", "coverage": -1, "slopeRule": {"mode": "force", "min": 40}}]},
   {"id": "rough", "noise": {"frequency": 6, "heightScale": 9}, "layers": [
      {"textureId": "grass_1", "coverage": 0.7}, {"textureId": "dirt_1"}, {"textureId": "own", "path": "a_NormalGL.png"},
      {"textureId": "rock_1", "slopeRule": {"mode": "force", "min": 0.5}}]}],
 "stamps": [{"sizeX": 9, "sizeZ": 9}], "splines": [{"points": [{"x": 0}, {"x": 30}]}]}
JSON
biomeblend maps desert --size 9 --only tint -o .
mv tint.png a_NormalGL.png
biomeblend check --strict odd.json >out
for words in "nearly flat" "layers[3] was seen nowhere" "noise.frequency is 6" "layers[2].path should name the colour" \
  "in degrees" "moisture.frequency is 0.01" "stamps[0] changes nothing" "splines[0] changes nothing" "under water at 0,0"; do
  grep -F "$words" out | grep -q hint:
done
[ "$(grep -c hint: out)" = 9 ]

echo "Texture paths start at the file's folder, or at --assets"
mkdir -p "wür fel/tex"
sed 's|"textureId": "sand_1"|&, "path": "/tex/tint.png"|' grassland.json >"wür fel/own.json"
fails 1 "wür fel/tex/tint.png" check --strict "wür fel/own.json"
fails 1 '"sand_1"' bake "wür fel/own.json" --size 8 -o own.ktx2
[ ! -e own.ktx2 ]
biomeblend maps desert --size 9 --only tint -o "wür fel/tex"
biomeblend check --strict "wür fel/own.json" >out
fails 1 "elsewhere/tex/tint.png" check --strict --assets elsewhere "wür fel/own.json"
biomeblend bake "wür fel/own.json" --size 8 -o own.ktx2
sed "s|/tex/tint.png|$PWD/a_NormalGL.png|" "wür fel/own.json" >"wür fel/absolute.json"
fails 1 "make this one relative to wür fel/" check --strict "wür fel/absolute.json"
sed 's|/tex/tint.png|C:/art/tint.png|' "wür fel/own.json" >"wür fel/absolute.json"
fails 1 "make this one relative" check --strict "wür fel/absolute.json"
head -c 7 own.ktx2 | grep -qa "KTX 20"

echo "A file of several biomes"
{ echo "["; cat grassland.json; echo ","; cat desert.json; echo "]"; } >two.json
fails 1 "--biome grassland" mesh two.json -o two.glb
biomeblend show two.json --biome desert | cmp - desert.json

echo "Worlds"
says "under water" check --strict continent
biomeblend bake continent --size 4 -o continent.ktx2
grep -qa snow_1 continent.ktx2
biomeblend show continent --biome desert | cmp - desert.json
cat >isle.json <<'JSON'
{"world": {"id": "isle", "biomes": [{"biomeId": "desert", "maxMoisture": 0}, {"biomeId": "forest", "minMoisture": 0}]},
 "splines": [{"zone": "road", "points": [{"x": 0, "z": 0}, {"x": 30, "z": 30}]}]}
JSON
biomeblend maps isle.json --size 33 -o isle
[ -e isle/mask_08_road_stone_1.png ]
biomeblend show isle.json -o whole-isle.json
grep -q '"name": "Forest"' whole-isle.json
biomeblend maps whole-isle.json --size 33 -o isle-again
diff -r isle isle-again
sed 's/"forest"/"forrest"/' isle.json >bad.json
fails 1 'bad.json: world: biomes[1].biomeId: unknown biome "forrest"' maps bad.json -o m
grep -qF 'did you mean "forest"?' err

echo "A file's seed is the default, and its rivers are in every export"
sed 's/^{/{"seed": 5, "rivers": {"size": 512, "sourceCells": 60},/' isle.json >wet.json
sed 's/^{/{"seed": 5,/' isle.json >dry.json
near=(--first "-32,-32" --size 65 --step 4)
biomeblend maps isle.json --seed 5 "${near[@]}" -o given
biomeblend maps dry.json "${near[@]}" -o dry
diff -r given dry
biomeblend maps dry.json --seed 0 --size 33 -o zero
diff -r isle zero
biomeblend show wet.json -o new/folder/wet.json
biomeblend maps wet.json "${near[@]}" -o wet
biomeblend maps new/folder/wet.json "${near[@]}" --rivers -o wet-again
diff -r wet wet-again
biomeblend maps dry.json "${near[@]}" --rivers -o asked
for folder in wet asked; do
  [ -e $folder/water.png ]
  if cmp -s dry/height.raw $folder/height.raw; then false; fi
done
biomeblend mesh wet.json "${near[@]}" -o new/wet.glb
grep -qa river-bed new/wet.glb
biomeblend water wet.json -o own-water >out
biomeblend water isle.json --seed 5 --first -64,-64 --size 129 --source-cells 60 -o same-water >out
diff -r own-water same-water

echo "Each tile of a mesh is the mesh of its own area"
biomeblend mesh continent --first -40,7 --size 70x65 --step 30 --tile 33 -o chunks
biomeblend mesh continent --first 24,39 --size 6x33 --step 30 -o alone.glb
cmp alone.glb chunks/chunk_x2_y1.glb
[ "$(find chunks -mindepth 1 | wc -l)" = 6 ]
biomeblend mesh blocks --voxels --size 65x64 --tile 32 -o block-chunks
biomeblend mesh blocks --voxels --first 32,32 --size 32 -o alone.glb
cmp alone.glb block-chunks/chunk_x1_y1.glb
[ "$(find block-chunks -mindepth 1 | wc -l)" = 6 ]

echo "Runs that share out tiles give the files of one run"
area=(grassland --first "-40,7" --size 70x65 --step 0.3 --tile 33)
biomeblend maps "${area[@]}" -o whole 2>err
[ ! -s err ]
for part in 1/2 2/2; do biomeblend maps "${area[@]}" --part $part -o farm; done
diff -r whole farm
biomeblend maps grassland --first -8,39 --size 33 --step 0.3 -o alone
cmp alone/height.raw whole/height_x1_y1.raw
cmp alone/splat_0.png whole/splat_0_x1_y1.png

if script --version 2>/dev/null | grep -q util-linux; then
  echo "A terminal shows progress"
  script -qec "$(printf '%q ' "$program" maps "${area[@]}" -o shown)" terminal </dev/null >out
  grep -q 'maps \[##' terminal
  grep -qF 'Wrote shown: x -12 to 8.7, z 2.1 to 21.3, seed 0' terminal
  script -qec "$(printf '%q ' "$program" mesh "${area[@]}" -o shown)" terminal </dev/null >out
  grep -q 'mesh \[##' terminal
fi

echo "A full disk is an error, and changes nothing"
(ulimit -f 2; fails 1 "cannot write" maps "${area[@]}" --seed 1 -o farm)
diff -r whole farm
(ulimit -f 2; fails 1 "cannot write" mesh "${area[@]}" -o farm)
diff -r whole farm
(ulimit -f 1; fails 1 "cannot write" show desert -o grassland.json)
biomeblend show grassland | cmp - grassland.json
(ulimit -f 1; fails 1 "cannot write to standard output" show desert)

echo "So does stopping it"
for command in "maps --only height --tile 513" "mesh --tile 65"; do
  read -ra words <<<"$command"
  "$program" "${words[@]}" grassland --size 16000 -o farm &
  until compgen -G "farm/.biomeblend-*/*" >/dev/null; do kill -0 $!; sleep 0.02; done
  kill $!
  if wait $!; then false; fi
  diff -r whole farm
done
