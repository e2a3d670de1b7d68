// Light passes through a cut-out block's holes.
#include "block_tile.glsl"

void main() {
    if (bb_block_texel().a < 0.5) discard;
}
