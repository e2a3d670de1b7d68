# shellcheck shell=bash
# What the tests of the biomeblend command share. It moves to an empty folder.
set -euo pipefail
program=${1:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO"' ERR
cd "$work"

biomeblend() { "$program" "$@"; }

# says WORDS ARGUMENTS...: succeeds, and prints WORDS on stdout.
says() {
  biomeblend "${@:2}" >out 2>err
  grep -qF -- "$1" out
}

# fails STATUS WORDS ARGUMENTS...: exits with STATUS, and prints WORDS on stderr.
fails() {
  local status=0
  biomeblend "${@:3}" >out 2>err || status=$?
  if [ "$status" != "$1" ] || ! grep -qF -- "$2" err; then
    echo "biomeblend ${*:3}: status $status, $(cat err)"
    return 1
  fi
}
