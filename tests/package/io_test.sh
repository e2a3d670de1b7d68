#!/usr/bin/env bash
# Usage: io_test.sh BUILD_DIR. Uses the installed biomeblend::io and command from a prefix that has moved,
# and configures without a dependency. CC and CFLAGS are those of the build.
set -euo pipefail
source_dir=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/staged" >/dev/null
cd "$work"
mv staged prefix
libdir=$(dirname "$(dirname "$(find "$work/prefix" -name biomeblend-io.pc)")")
read -ra flags <<<"${CFLAGS:-}"
world=$source_dir/examples/island.json

echo "The command and the schema"
prefix/bin/biomeblend check --strict "$world" >out
prefix/bin/biomeblend schema | cmp - prefix/share/biomeblend/biomeblend.schema.json
prefix/bin/biomeblend maps "$world" --size 257 --step 4 --only raw -o by-command

echo "A program, through pkg-config"
read -ra package <<<"$(PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs biomeblend-io)"
"$CC" "${flags[@]}" -std=c99 -pedantic -Wall -Werror "$source_dir/examples/export.c" "${package[@]}" -o export
./export "$world" by-pkg-config
cmp by-command/height.raw by-pkg-config/height.raw

echo "A program, through find_package"
cmake -S "$source_dir/tests/package/io_consumer" -B consumer -DCMAKE_PREFIX_PATH="$work/prefix" >out
cmake --build consumer >out
consumer/export "$world" by-cmake
diff -r by-pkg-config by-cmake

echo "Without its dependencies the module is left out, unless it was asked for"
hidden=(-S "$source_dir" -B bare -DCMAKE_DISABLE_FIND_PACKAGE_json-c=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)
cmake "${hidden[@]}" >out
grep -q "biomeblend::io is left out.*libjson-c-dev" out
if cmake "${hidden[@]}" -DBIOMEBLEND_IO=ON >out 2>&1; then exit 1; fi
grep -q "libjson-c-dev" out
