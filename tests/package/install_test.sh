#!/usr/bin/env bash
# Usage: install_test.sh BUILD_DIR. Installs the build, moves the prefix, and uses it as outsiders do.
# CC and CFLAGS are those of the build.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/staged" >/dev/null
mv "$work/staged" "$work/prefix"
libdir=$(dirname "$(dirname "$(find "$work/prefix" -name biomeblend.pc)")")
read -ra flags <<<"${CFLAGS:-}"

# The first program prints only if something fails.
run_silently() {
  local output
  output=$("$1")
  [ -z "$output" ] || { echo "$output"; exit 1; }
}

echo "The first program, through pkg-config"
read -ra package <<<"$(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs biomeblend)"
"$CC" "${flags[@]}" -std=c99 -pedantic -Wall -Werror "$source_dir/examples/first.c" "${package[@]}" -o "$work/first"
run_silently "$work/first"

echo "The first program, through find_package"
cmake -S "$source_dir/tests/package/consumer" -B "$work/consumer" -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build "$work/consumer" >/dev/null
run_silently "$work/consumer/first"

echo "The README shows that program"
diff <(tail -n +2 "$source_dir/examples/first.c") <(awk '/^```/ && on { exit } on; /^```c$/ { on = 1 }' "$source_dir/README.md")

echo "Each header compiles alone as C99 and C++, without padding"
headers=("$work"/prefix/include/biomeblend/*.h)
strict=(-fsyntax-only -pedantic -Wall -Wextra -Wpadded -Werror -I"$work/prefix/include")
for header in "${headers[@]}"; do
  echo "#include \"$header\"" | "$CC" -x c -std=c99 "${strict[@]}" -
  echo "#include \"$header\"" | c++ -x c++ -std=c++11 "${strict[@]}" -
done

declared=$(cat "${headers[@]}" | grep '^BB_API ' | grep -oE 'bb_[a-z0-9_]+\(' | tr -d '(' | sort)
if [ -e "$libdir/libbiomeblend.so" ]; then
  echo "The exports are the headers' declarations"
  diff <(echo "$declared") <(nm -D --defined-only "$libdir"/libbiomeblend*.so | awk 'NF == 3 && $2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)
else
  echo "Every global symbol starts with bb"
  if nm -g --defined-only "$libdir"/libbiomeblend*.a | awk 'NF == 3 { print $3 }' | grep -vE '^(bb|__odr_asan|_*asan)'; then exit 1; fi
fi
