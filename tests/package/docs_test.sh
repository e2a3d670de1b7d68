#!/usr/bin/env bash
# Compiles the C in the manual's pages that are named, and checks every page's links.
# Each block is the body of a function that has a context and an error.
# CC is the build's compiler.
set -euo pipefail
cd "$(dirname "$0")/../.."

for page in "$@"; do
  awk -v page="$page" '
    BEGIN { print "#include <biomeblend/biomeblend.h>\n#include <stdio.h>\n#include <stdlib.h>\nbb_context *context;\nbb_error error;" }
    /^```c$/ { printf "void block%d(void) {\n#line %d \"%s\"\n", NR, NR + 1, page; inside = 1; next }
    /^```$/ && inside { print "}"; inside = 0 }
    inside' "$page" | "$CC" -x c -std=c99 -pedantic -Wall -Werror -fsyntax-only -Iinclude -
done

status=0
for page in README.md docs/*.md; do
  while read -r link; do
    [ -e "$(dirname "$page")/$link" ] || { echo "$page links to $link, which does not exist"; status=1; }
  done < <(grep -oE '\]\([^):#]+' "$page" | cut -c3-)
done
exit $status
