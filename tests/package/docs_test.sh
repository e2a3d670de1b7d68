#!/usr/bin/env bash
# Usage: docs_test.sh [PROGRAM]. Compiles the manual's C, follows its links, and with the biomeblend command
# loads its JSON. CC is the build's compiler.
# shellcheck source=tests/package/manual.sh
source "$(dirname "$0")/manual.sh"

echo "Each C block is a program, or the body of a function in a host"
cut_blocks c "${pages[@]}"
for block in *.c; do
  grep -q '^int main' "$block" && continue
  printf '#include "docs_host.h"\nvoid block(void) {\n#include "%s"\n}\n' "$block.inc" >wrapped
  mv "$block" "$block.inc"
  mv wrapped "$block"
done
"$CC" -std=c99 -pedantic -Wall -Werror -fsyntax-only -I"$source_dir"/{include,tests/package} ./*.c

echo "Each link leads to a file, and to a heading in it"
anchors_of() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }
for page in "${pages[@]}"; do
  while IFS='#' read -r file anchor; do
    target=${file:+${page%/*}/$file}
    [ -e "${target:=$page}" ] && { [ -z "$anchor" ] || grep -qx -- "$anchor" <(anchors_of "$target"); } && continue
    echo "$page links to $file${anchor:+#}$anchor, which does not exist"
    exit 1
  done < <(grep -oE '\]\([^):]+\)' "$page" | sed 's/^..//; s/.$//')
done

echo "The README lists every page"
for page in "${pages[@]:1}"; do grep -qF "](docs/${page##*/})" "${pages[0]}" || { echo "Not ${page##*/}" && exit 1; }; done

[ -n "$program" ] || exit 0

echo "Each JSON block is a definition file, or has the keys of rivers.json"
keys_of() { grep -oE '"[a-z_]+":' "$1" | sort -u; }
cut_blocks json "${pages[@]}"
for block in *.json; do
  if grep -q '"lakes":' "$block"; then
    biomeblend water continent --seed 42 --first 100,300 --size 300 -o water >out
    diff <(keys_of "$block") <(keys_of water/rivers.json)
  else
    biomeblend show "$block" >out
  fi
done
