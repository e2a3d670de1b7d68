#!/usr/bin/env bash
# Usage: window_test.sh BIN_DIR, with an X display. Works the viewer by mouse and keyboard, as a person would.
set -euo pipefail
bin=$(realpath "$1")
work=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill "$pid"; rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO"; cat "$work/log"' ERR
cd "$work"

# until_true COMMAND...: waits for it to succeed, for a minute at most.
until_true() {
  for _ in $(seq 600); do
    if "$@"; then return; fi
    kill -0 "$pid"
    sleep 0.1
  done
  return 1
}

# hears PATTERN: waits for a line that the viewer has not been heard to print yet, and sets `line` to it.
heard=0
hears() {
  until_true has_printed "$1"
  heard=$((heard + ${line%%:*}))
  line=${line#*:}
}
has_printed() { line=$(tail -n +$((heard + 1)) log | grep -m1 -nE -- "$1"); }

focus() {
  until_true xdotool search --onlyvisible --name "$1" >window
  window=$(cat window)
  xdotool windowfocus "$window"
}

# drag BUTTON X Y TO_X TO_Y
drag() { xdotool mousemove --window "$window" "$2" "$3" mousedown "$1" mousemove --window "$window" "$4" "$5" mouseup "$1"; }

# Each gives the viewer a frame to act in. `picture` sets `file`.
camera() { xdotool key c && hears '^--at' && read -r _ at _ distance _ yaw _ pitch <<<"$line"; }
picture() { xdotool key F12 && hears '^Saved .*png$' && file=${line#Saved }; }
save() { xdotool key s && hears '^Saved .*json$' && file=${line#Saved }; }

write_biome() {
  local layer='{"textureId": "rock_1", "coverage": -1}'
  echo "{\"id\": \"meadow\", \"layers\": [{\"textureId\": \"grass_1\", \"coverage\": $1}, $layer, $layer, $layer]}" >meadow.json
}

write_biome 0.5
: >log
"$bin/biomeblend-viewer" meadow.json --size 640x480 --texture-size 64 --distance 100 --yaw 0 --pitch 30 >log 2>&1 &
pid=$!
hears '^Showing meadow'
focus biomeblend-viewer

echo "Orbit, pan and zoom"
drag 1 400 200 520 240
camera
[ "$yaw $pitch $at" = "45.0 40.0 0.0,0.0" ]
drag 3 400 200 500 200
xdotool click 4
camera
[ "$yaw $distance $at" = "45.0 85.0 -13.7,-13.7" ]

echo "Edit in the panel, save and reset"
drag 1 170 136 143 136
picture
save
grep -q '"coverage": -0.5' "$file"
"$bin/biomeblend" check "$file" >/dev/null 2>&1
xdotool key r
hears '^Showing meadow'
save
grep -q '"coverage": 0.5' "$file"

echo "A broken edit shows its error, and the last good terrain stays"
write_biome 7
hears 'meadow.json.*coverage'
save
grep -q '"coverage": 0.5' "$file"
write_biome 0.25
hears '^Reloaded'
save
grep -q '"coverage": 0.25' "$file"

echo "Tiers, levels and their roads"
xdotool key t
hears '^Level 1: hollows'
xdotool key t
hears '^Level 11: verdant-deep'
xdotool key bracketleft
hears '^Level 10: hollows'
before=$at
xdotool key n
camera
[ "$at" != "$before" ]

echo "Debug views draw other pictures"
xdotool key Tab v
picture
albedo=$file
picture
cmp "$albedo" "$file"
xdotool key v
picture
if cmp -s "$albedo" "$file"; then false; fi

echo "Presets, and a saved world that loads again"
until [ "$line" = "Showing continent" ]; do xdotool key p && hears '^Showing'; done
save
world=$file
xdotool key Escape
wait "$pid"
"$bin/biomeblend-viewer" "$world" --size 640x480 --texture-size 64 --gles >>log 2>&1 &
pid=$!
hears '^Showing continent'
focus biomeblend-viewer
xdotool mousemove --window "$window" 450 400 click 1
hears '^Picked '
xdotool key Escape
wait "$pid"

echo "A click removes or places a block"
"$bin/biomeblend-viewer" blocks --voxels --size 640x480 --texture-size 16 --distance 9 --pitch 50 >>log 2>&1 &
pid=$!
hears '^Showing blocks'
focus biomeblend-viewer
# edit BUTTON: clicks, and sets `block` to the place that changed.
edit() { xdotool mousemove --window "$window" 450 300 click "$1" && hears ' a block at ' && block=${line#* at }; }
edit 1
first=$block
edit 3
placed=$block
edit 1
[ "$block" = "$placed" ]
edit 1
[ "$block" != "$first" ]
xdotool key g
hears '^Using the naive mesher'
xdotool key Escape
wait "$pid"

echo "The minimal example"
"$bin/example-minimal-gl" >>log 2>&1 &
pid=$!
focus minimal-gl
is_gone() { xdotool key Escape && ! kill -0 "$pid" 2>/dev/null; }
for _ in $(seq 120); do if is_gone; then break; else sleep 0.5; fi; done
is_gone
wait "$pid"
pid=
