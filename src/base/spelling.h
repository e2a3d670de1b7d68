/* Matching what someone typed with the names that exist. */
#ifndef BB_BASE_SPELLING_H
#define BB_BASE_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

/* Ignores the case of ASCII letters, whatever the locale. */
bool bb_equal_ignoring_case(const char *a, const char *b);

/* Set `typed`, offer every name, then ask for the advice. */
typedef struct bb_speller {
    const char *typed;
    size_t best_distance;
    char best[48];
    char names[300];
    char advice[320];
} bb_speller;

void bb_speller_offer(bb_speller *speller, const char *name);

/* Suggests the nearest name, or lists them all if none is near. */
const char *bb_speller_advice(bb_speller *speller);

#endif
