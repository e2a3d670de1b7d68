# shellcheck shell=bash
# What the tests of programs share. It moves to an empty folder. The first argument is the program.
set -euo pipefail
program=${1:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO"' ERR
cd "$work"

usual_options=()
run_program() { "$program" ${usual_options[@]+"${usual_options[@]}"} "$@"; }
biomeblend() { run_program "$@"; }

# says WORDS ARGUMENTS...: succeeds, and prints WORDS on stdout.
says() {
  run_program "${@:2}" >out 2>err
  grep -qF -- "$1" out
}

# fails STATUS WORDS ARGUMENTS...: exits with STATUS, and prints WORDS on stderr.
fails() {
  local status=0
  run_program "${@:3}" >out 2>err || status=$?
  if [ "$status" != "$1" ] || ! grep -qF -- "$2" err; then
    echo "${program##*/} ${*:3}: status $status, $(cat err)"
    return 1
  fi
}
