/* What `biomeblend check` remarks on: settings that are valid, but seldom what their author meant. */
#ifndef BB_CLI_HINTS_H
#define BB_CLI_HINTS_H

#include "cli/source.h"

/* `ruled_wins` is each layer's share of the ground after its rules, or NULL to leave rules unjudged. */
void cli_hint_at_biome(const bb_biome_def *biome, const float *ruled_wins);

/* The world, the stamps and the splines. */
void cli_hint_at_layout(const cli_source *source);

#endif
