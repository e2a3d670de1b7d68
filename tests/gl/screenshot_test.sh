#!/usr/bin/env bash
# Usage: screenshot_test.sh VIEWER. Uses the viewer's command line, without a display.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/../cli/common.sh"
unset DISPLAY WAYLAND_DISPLAY
# The GL driver keeps memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0

usual_options=(--size 64x36 --quality low --texture-size 16)
viewer() { run_program "$@"; }

echo "The default is continent, and a picture depends on its options alone"
viewer --screenshot default.png
viewer continent --screenshot same.png
viewer --seed 7 --screenshot other.png
cmp default.png same.png
if cmp -s default.png other.png; then false; fi
viewer --level 11 --at 999000000,-999000000 --plain --no-hdr --panel --screenshot far.png
viewer --rivers splines --distance 2000 --pitch 80 --screenshot splines.png
viewer --rivers off --distance 2000 --pitch 80 --screenshot dry.png
if cmp -s splines.png dry.png; then false; fi

echo "A file's seed and rivers are shown"
far=(--distance 900 --pitch 80)
world='"world": {"id": "w", "biomes": [{"biomeId": "forest"}]}'
echo "{$world}" >plain.json
echo "{$world, \"seed\": 7, \"rivers\": {}}" >seeded.json
echo "{$world, \"seed\": 7, \"rivers\": {\"size\": 900, \"sourceCells\": 50}}" >wet.json
viewer plain.json --seed 7 "${far[@]}" --screenshot plain.png
viewer seeded.json "${far[@]}" --screenshot seeded.png
viewer wet.json "${far[@]}" --screenshot wet.png
cmp plain.png seeded.png
if cmp -s seeded.png wet.png; then false; fi

echo "Blocks are another picture, and the meshers differ in their wireframes"
viewer blocks --screenshot smooth.png --show detail --distance 9
viewer blocks --voxels --screenshot greedy.png --show detail --distance 9
viewer blocks --mesher naive --screenshot naive.png --show detail --distance 9
if cmp -s smooth.png greedy.png || cmp -s greedy.png naive.png; then false; fi
fails 2 "greedy" --mesher fast
fails 1 "absent.png" --atlas absent.png --screenshot none.png

echo "Mistakes are named"
viewer --help | grep -c -- --screenshot >/dev/null
fails 2 "unknown option --nope" --nope
fails 2 "--size" --size 100
fails 2 "--pitch is 120" --pitch 120
fails 2 "weights" --show nothing
fails 2 "--screenshot needs a value" --screenshot
fails 1 "grassland" nowhere --screenshot none.png
fails 2 "must end in .png" --screenshot none.jpg
touch vale.json
fails 1 "the file vale.json" vale --screenshot none.png
fails 1 "absent.json" absent.json --screenshot none.png
fails 1 "--screenshot FILE.png"
[ ! -e none.png ]
