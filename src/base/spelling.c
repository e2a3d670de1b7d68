#include "base/spelling.h"

#include "base/compiler.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 47 };

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

bool bb_equal_ignoring_case(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) a++, b++;
    return *a == *b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = BB_MIN(strlen(a), LONGEST_NAME), columns = BB_MIN(strlen(b), LONGEST_NAME);
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            int least = (int)(i + j);
            if (i > 0 && j > 0) {
                least = cost[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1]));
                least = BB_MIN(least, BB_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                least = BB_MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)least;
        }
    return cost[rows][columns];
}

void bb_speller_offer(bb_speller *speller, const char *name) {
    const size_t length = strlen(speller->names);
    (void)snprintf(speller->names + length, sizeof speller->names - length, "%s%s", length ? ", " : "", name);
    const size_t distance = edit_distance(speller->typed, name);
    if (distance > (strlen(name) + 2) / 3 || (speller->best[0] && distance >= speller->best_distance)) return;
    speller->best_distance = distance;
    (void)snprintf(speller->best, sizeof speller->best, "%s", name);
}

const char *bb_speller_advice(bb_speller *speller) {
    if (speller->best[0])
        (void)snprintf(speller->advice, sizeof speller->advice, "did you mean \"%s\"?", speller->best);
    else
        (void)snprintf(speller->advice, sizeof speller->advice, "known: %s", speller->names);
    return speller->advice;
}
