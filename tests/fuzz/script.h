/* Reads a fuzzer's input as the arguments of calls: mostly valid, often at a limit, now and then past it.
 * After its end, every choice is the first. */
#ifndef BB_FUZZ_SCRIPT_H
#define BB_FUZZ_SCRIPT_H

#include "fuzz/checks.h"

enum { SCRIPT_MAX_SIDE = 20, SCRIPT_MAX_SAMPLES = SCRIPT_MAX_SIDE * SCRIPT_MAX_SIDE };

typedef struct script {
    const uint8_t *next, *end;
} script;

/* Below `count`, which is at most 256. */
uint32_t take_choice(script *in, uint32_t count);

/* For a field of this range, whose usual values are about `usual` in size. */
double take_number(script *in, double min, double max, double usual);

/* Ids of a kind come from a short list, so that they meet those of earlier calls. */
typedef enum id_kind { BIOME_ID, ZONE_ID, WORLD_ID, TEXTURE_ID, PATH_ID } id_kind;
const char *take_id(script *in, id_kind kind);

/* Fills in a zeroed BB_STRUCT_* value. Its list, if it has one, is valid until the next call. */
void take_struct(script *in, uint32_t structure, void *value);

/* The index of a first vertex or block. */
int64_t take_first(script *in, double step);

/* At most SCRIPT_MAX_SIDE vertices a side. */
bb_grid take_grid(script *in);

bb_area take_area(script *in, double usual_size);

#endif
