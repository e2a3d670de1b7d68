# shellcheck shell=bash
# Reading the manual's blocks, for the tests that follow it. It moves to an empty folder.
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tests/cli/common.sh
source "$source_dir/tests/cli/common.sh"
# shellcheck disable=SC2034
pages=("$source_dir"/README.md "$source_dir"/docs/*.md)

# cut_blocks LANGUAGE PAGE... writes each block to a file PAGE-LINE.LANGUAGE.
cut_blocks() {
  awk -v language="$1" '
    /^```/ { file = "" }
    file { print >file }
    $0 == "```" language { file = FILENAME; sub(/.*\//, "", file); file = sprintf("%s-%03d.%s", file, FNR, language) }' "${@:2}"
}

# Without a display, the viewer takes a small screenshot in place of opening its window.
biomeblend-viewer() {
  case " $* " in *" --screenshot "*) ;; *) set -- "$@" --screenshot window.png --quality low --texture-size 16 ;; esac
  # The GL driver keeps memory until the process ends.
  ASAN_OPTIONS=detect_leaks=0 command biomeblend-viewer "$@" --size 64x36
}
