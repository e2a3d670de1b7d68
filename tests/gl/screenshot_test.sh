#!/usr/bin/env bash
# Usage: screenshot_test.sh VIEWER. Uses the viewer's command line, without a display.
set -euo pipefail
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO"' ERR
cd "$work"
unset DISPLAY WAYLAND_DISPLAY
# The GL driver keeps memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0

viewer() { "$program" --size 64x36 --quality low --texture-size 16 "$@"; }

# fails STATUS WORDS ARGUMENTS...: exits with STATUS, and prints WORDS on stderr.
fails() {
  local status=0
  viewer "${@:3}" >out 2>err || status=$?
  if [ "$status" != "$1" ] || ! grep -qF -- "$2" err; then
    echo "biomeblend-viewer ${*:3}: status $status, $(cat err)"
    return 1
  fi
}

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
